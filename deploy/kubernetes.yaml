# One server with its own volume. Push the image to your registry and put its name below.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: laststick
spec:
  serviceName: laststick
  replicas: 1
  selector:
    matchLabels: { app: laststick }
  template:
    metadata:
      labels: { app: laststick }
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 15
      securityContext:
        runAsNonRoot: true
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: laststick
          image: laststick:0.1.0
          env:
            # The kubelet probes from outside the pod. The Service does not publish this port.
            - { name: LASTSTICK_LISTEN__ADMIN, value: "2190" }
            - { name: LASTSTICK_LOG__FORMAT, value: json }
          ports:
            - { name: telnet, containerPort: 2131 }
            - { name: web, containerPort: 2180 }
            - { name: ssh, containerPort: 2122 }
            - { name: admin, containerPort: 2190 }
          # /healthz also answers during a migration, however long that takes.
          startupProbe:
            httpGet: { path: /healthz, port: admin }
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: { path: /healthz, port: admin }
          readinessProbe:
            httpGet: { path: /readyz, port: admin }
            periodSeconds: 2
          resources:
            requests: { cpu: 100m, memory: 64Mi }
            limits: { memory: 512Mi }
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /data }
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 1Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: laststick
spec:
  type: LoadBalancer
  # Keeps the client's address, which the per-address limits need.
  externalTrafficPolicy: Local
  selector: { app: laststick }
  ports:
    - { name: telnet, port: 2131, targetPort: telnet }
    - { name: web, port: 2180, targetPort: web }
    - { name: ssh, port: 2122, targetPort: ssh }
