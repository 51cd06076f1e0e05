# PostgreSQL, two replicas and HAProxy. Push the image to your registry, put its name and your
# pods' network below, and make the two things that this file refers to:
#   kubectl create secret generic laststick --from-literal=password=LETTERS_AND_DIGITS
#   kubectl create configmap laststick-haproxy --from-file=deploy/haproxy.cfg
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: laststick-database
spec:
  serviceName: laststick-database
  selector:
    matchLabels: { app: laststick-database }
  template:
    metadata:
      labels: { app: laststick-database }
    spec:
      automountServiceAccountToken: false
      containers:
        - name: postgres
          image: postgres:15
          env:
            - { name: PGDATA, value: /data/postgres }
            - { name: POSTGRES_USER, value: laststick }
            - name: POSTGRES_PASSWORD
              valueFrom:
                secretKeyRef: { name: laststick, key: password }
          readinessProbe:
            exec:
              command: [pg_isready, --host=127.0.0.1, --username=laststick]
            periodSeconds: 2
          volumeMounts:
            - { name: data, mountPath: /data }
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 5Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: laststick-database
spec:
  selector: { app: laststick-database }
  ports:
    - { name: postgres, port: 5432 }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: laststick
spec:
  replicas: 2
  # HAProxy must find a new replica before an old one goes.
  minReadySeconds: 10
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: { app: laststick }
  template:
    metadata:
      labels: { app: laststick }
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 15
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app: laststick }
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: laststick
          image: laststick:0.1.0
          env:
            - name: PASSWORD
              valueFrom:
                secretKeyRef: { name: laststick, key: password }
            - name: LASTSTICK_STORE__URL
              value: postgres://laststick:$(PASSWORD)@laststick-database/laststick
            - { name: LASTSTICK_LISTEN__ADMIN, value: "2190" }
            - { name: LASTSTICK_LOG__FORMAT, value: json }
            - { name: LASTSTICK_PROXY__PROTOCOL, value: "true" }
            # The pods' network, from which HAProxy connects.
            - { name: LASTSTICK_PROXY__TRUSTED, value: 10.0.0.0/8 }
          ports:
            - { name: admin, containerPort: 2190 }
          # /healthz also answers during a migration, however long that takes.
          startupProbe:
            httpGet: { path: /healthz, port: admin }
            periodSeconds: 2
            failureThreshold: 150
          # It stays alive while the database is away, and keeps its players.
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
---
# A name for HAProxy to find the replicas by. It checks their readiness itself.
apiVersion: v1
kind: Service
metadata:
  name: laststick-replicas
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: { app: laststick }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: laststick-haproxy
spec:
  replicas: 2
  selector:
    matchLabels: { app: laststick-haproxy }
  template:
    metadata:
      labels: { app: laststick-haproxy }
    spec:
      automountServiceAccountToken: false
      containers:
        - name: haproxy
          image: haproxy:3.0
          env:
            - name: NAMESPACE
              valueFrom:
                fieldRef: { fieldPath: metadata.namespace }
            - { name: REPLICAS, value: "laststick-replicas.$(NAMESPACE).svc.cluster.local" }
          volumeMounts:
            - { name: settings, mountPath: /usr/local/etc/haproxy }
      volumes:
        - name: settings
          configMap: { name: laststick-haproxy }
---
apiVersion: v1
kind: Service
metadata:
  name: laststick
spec:
  type: LoadBalancer
  # Keeps the client's address, which the per-address limits need.
  externalTrafficPolicy: Local
  selector: { app: laststick-haproxy }
  ports:
    - { name: telnet, port: 2131 }
    - { name: web, port: 2180 }
    - { name: ssh, port: 2122 }
