//! Who a connection is: a guest or an account, and whose seat it holds if that is somebody else's.
//! The session changes it. Renderers and the operator's commands only read it.

use crate::protocol::Person;

#[derive(Clone, Debug)]
pub struct Identity {
    /// The guest, or the account that is logged in.
    pub person: Person,
    /// Whose seat a token has put the player in, if the connection could not become that person: an
    /// account, or a guest whose name is now another's. The seat keeps its name and its record.
    pub seat_owner: Option<Box<Person>>,
}

impl Identity {
    pub fn new(person: Person) -> Self {
        Self { person, seat_owner: None }
    }

    /// Whom the others see, and whose games these are.
    pub fn shown(&self) -> &Person {
        self.seat_owner.as_deref().unwrap_or(&self.person)
    }

    /// Whether the seat belongs to an account that the player is not logged in to.
    pub fn holds_accounts_seat(&self) -> bool {
        self.shown().player != self.person.player
    }
}
