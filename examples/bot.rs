//! A perfect player, to show JSON mode and the engine.
//!
//!     cargo run --example bot -- localhost:2131 match 31

use std::{
    error::Error,
    io::{BufRead, BufReader, Write},
    net::TcpStream,
};

use laststick::game::{Position, Rules, Solver};
use serde_json::{Value, from_value};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let mut server = TcpStream::connect(arguments.next().unwrap_or("localhost:2131".into()))?;
    let command = arguments.reduce(|line, word| line + " " + &word).unwrap_or("match".into());
    server.write_all(format!("json\n{command}\n").as_bytes())?;

    let mut me = Value::Null;
    let mut position = Position::start(Rules::STICKS_21);
    for line in BufReader::new(server.try_clone()?).lines() {
        // The menu comes before `hello`, and is not JSON.
        let Ok(event) = serde_json::from_str::<Value>(&line?) else { continue };
        match event["type"].as_str().unwrap_or_default() {
            "table" => println!("At table {}", event["code"]),
            "start" => {
                me = event["you"].clone();
                let start = Position::start(from_value(event["rules"].clone())?);
                let moves: Vec<u8> = from_value(event["moves"].clone())?;
                position = moves.into_iter().try_fold(start, Position::after)?;
            }
            "move" => position = position.after(from_value(event["take"].clone())?)?,
            "turn" if event["seat"] == me => {
                let winning = Solver::new(position.rules()).winning_takes(position);
                let take = winning.iter().chain(position.legal_takes().iter()).next();
                server.write_all(format!("{}\n", take.ok_or("no legal move")?).as_bytes())?;
            }
            "end" => {
                let won = event["winners"].as_array().is_some_and(|seats| seats.contains(&me));
                println!("{}", if won { "I won." } else { "I lost." });
                return Ok(server.write_all(b"quit\n")?);
            }
            "error" => return Err(event["message"].to_string().into()),
            _ => {}
        }
    }
    Err("the server closed the connection".into())
}
