//! Invitations: the addresses, the link and the QR code that lead to a table.

use qrcode::{Color, EcLevel, QrCode};

use super::Session;
use crate::{
    protocol::{Code, Event, Invitation, Refusal, Setup},
    table::Kind,
};

impl Session {
    pub(super) async fn invite(&mut self, setup: Setup) -> Result<(), Refusal> {
        if setup.is_party {
            self.backend().require_upgraded().await?;
        }
        let code = self.open(Kind::Private, setup).await?;
        let config = &self.server.config;
        self.client.tell(Event::Invitation(Box::new(Invitation {
            code,
            telnet: config.public_telnet.clone(),
            ssh: config.public_ssh.clone(),
            web: self.link_to(code),
        })));
        Ok(())
    }

    pub(super) fn show_qr(&self) -> Result<(), Refusal> {
        let code = self.seated_at().ok_or(Refusal::NotAtTable)?;
        let link = self.link_to(code).ok_or(Refusal::NoLink)?;
        let qr =
            QrCode::with_error_correction_level(&link, EcLevel::L).map_err(|_| Refusal::NoLink)?;
        let digit = |&color| if color == Color::Dark { '1' } else { '0' };
        let rows =
            qr.to_colors().chunks(qr.width()).map(|row| row.iter().map(digit).collect()).collect();
        self.client.tell(Event::Qr { link, rows });
        Ok(())
    }

    /// The code is in the fragment, which only the page's script reads: fetching the link, as a
    /// preview does, takes no seat.
    fn link_to(&self, code: Code) -> Option<String> {
        let public = self.server.config.public_web.as_ref().map(|url| &url.0);
        Some(format!("{}/#{code}", public.or(self.peer.page.as_ref())?))
    }
}
