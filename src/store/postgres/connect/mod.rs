//! From `store.url` and the `PG*` variables to connections, by the rules of libpq, which `psql`
//! uses. The driver has looser rules of its own, so it is given a URL that leaves it no choice.

mod advice;
mod authorities;
mod parameters;
mod tls;
mod url;

use std::{collections::HashMap, env, path::Path};

pub use self::advice::with_advice;
use self::parameters::Parameters;
use crate::store::{
    Result, StoreError,
    sql::{Dialect, Pool},
};

/// Where Linux distributions keep PostgreSQL's socket.
const USUAL_SOCKET_FOLDER: &str = "/var/run/postgresql";

/// The environment variables that are set and not empty.
type Environment = HashMap<String, String>;

pub async fn pool(url: &str) -> Result<Pool> {
    let mut parameters = resolve(url, &environment(), env::home_dir().as_deref())?;
    // This mode tries without TLS and then with it. The driver would stop after the first.
    if parameters.get("sslmode") == Some("allow") {
        parameters.set("sslmode", "disable");
        let plain = Pool::new(parameters.to_url(), Dialect::Postgres);
        if plain.connect().await.is_ok() {
            return Ok(plain);
        }
        parameters.set("sslmode", "prefer");
    }
    Ok(Pool::new(parameters.to_url(), Dialect::Postgres))
}

fn environment() -> Environment {
    let mut variables = Environment::new();
    for (name, value) in env::vars_os() {
        if !value.is_empty() {
            variables.insert(name.to_string_lossy().into(), value.to_string_lossy().into());
        }
    }
    variables
}

/// The parameters for the driver, or why the connection cannot be as safe as was asked.
fn resolve(url: &str, environment: &Environment, home: Option<&Path>) -> Result<Parameters> {
    let mut parameters = Parameters::gather(url::read(url)?, environment)?;
    settle_host(&mut parameters)?;
    tls::settle(&mut parameters, environment, home)?;
    Ok(parameters)
}

fn settle_host(parameters: &mut Parameters) -> Result<()> {
    for name in ["host", "hostaddr", "port"] {
        if parameters.get(name).is_some_and(|value| value.contains(',')) {
            return Err(StoreError::new(
                "it names several hosts, and only one can be used. Give a name or a proxy that follows the primary",
            ));
        }
    }
    let Ok(port) = parameters.get("port").unwrap_or("5432").parse::<u16>() else {
        return Err(StoreError::new("the port must be a number up to 65535"));
    };
    let has_name = parameters.get("host").is_some() && !parameters.is_socket();
    if let Some(address) = parameters.get("hostaddr").map(String::from) {
        // The driver would prefer a socket to the address.
        if !has_name {
            parameters.set("host", &address);
        }
    } else if parameters.get("host").is_none()
        && Path::new(&format!("{USUAL_SOCKET_FOLDER}/.s.PGSQL.{port}")).exists()
    {
        parameters.set("host", USUAL_SOCKET_FOLDER);
    }
    Ok(())
}

#[cfg(test)]
mod tests;
