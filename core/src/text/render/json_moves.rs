//! The two JSON events of every move, written field by field. serde gives the same text, but spends
//! thousands of instructions a move on it, escaping names and checking bytes that need neither.

use crate::{
    game::Piles,
    protocol::{Event, Turn},
    text::template::Words,
};

/// Returns false, having written nothing, for any other event.
pub fn write(event: &Event, out: &mut String) -> bool {
    match *event {
        Event::Move { ply, seat, take, left, pile, piles } => {
            field(out, r#"{"type":"move","ply":"#, ply);
            field(out, r#","seat":"#, seat);
            field(out, r#","take":"#, take);
            field(out, r#","left":"#, left);
            if let Some(pile) = pile {
                field(out, r#","pile":"#, pile);
            }
            piles_field(out, piles);
        }
        Event::Turn(Turn { ply, seat, left, legal, piles, clock }) => {
            field(out, r#"{"type":"turn","ply":"#, ply);
            field(out, r#","seat":"#, seat);
            field(out, r#","left":"#, left);
            out.push_str(r#","legal":"#);
            list(out, legal.iter());
            piles_field(out, piles);
            if let Some(clock) = clock {
                field(out, r#","clock":"#, clock);
            }
        }
        _ => return false,
    }
    out.push('}');
    true
}

/// Inlined, so that each opening is copied as the constant that it is.
#[inline(always)]
fn field(out: &mut String, opening: &str, value: impl Words) {
    out.push_str(opening);
    value.write(out);
}

fn piles_field(out: &mut String, piles: Option<Piles>) {
    if let Some(piles) = piles {
        out.push_str(r#","piles":"#);
        list(out, piles.sizes().iter().copied());
    }
}

fn list(out: &mut String, numbers: impl Iterator<Item = u8>) {
    out.push('[');
    for (index, number) in numbers.enumerate() {
        if index > 0 {
            out.push(',');
        }
        number.write(out);
    }
    out.push(']');
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_writes_what_serde_writes() {
        for line in [
            r#"{"type":"move","ply":0,"seat":0,"take":3,"left":996}"#,
            r#"{"type":"move","ply":300,"seat":7,"take":99,"left":10,"pile":2,"piles":[10,0,0]}"#,
            r#"{"type":"turn","ply":1,"seat":1,"left":18,"legal":[1,2,3]}"#,
            r#"{"type":"turn","ply":9,"seat":0,"left":1,"legal":[1],"clock":600}"#,
            r#"{"type":"turn","ply":2,"seat":0,"left":19,"legal":[1,2,3,4,5,6,7,8,9,10],"piles":[9,10],"clock":0}"#,
        ] {
            let event: Event = serde_json::from_str(line).unwrap();
            let mut written = String::new();
            assert!(write(&event, &mut written));
            assert_eq!(written, line);
            assert_eq!(written, serde_json::to_string(&event).unwrap());
        }
    }
}
