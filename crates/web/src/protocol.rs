//! The page's requests and their answers. `page/types.ts` is generated from these types.

use gridcade_circuit::{Console, Options};
use serde::{Deserialize, Serialize};

use crate::{
    catalogue,
    frame::Frame,
    image::{self, Imported, Picked},
    recording::{self, Recording},
    session::{Move, Session},
};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Request {
    Catalogue,
    /// A console, and the EEPROM that the browser has kept for it.
    Restore(String, Vec<u8>),
    /// A file that the player has picked for the running console's EEPROM.
    Import(Picked),
    /// The open console and a script from elsewhere. The answer is the console that it is for.
    Vet(String, String),
    /// A console and its recording, which `CatchUp` then plays.
    Replay(String, String),
    CatchUp,
    /// The seed is text because JavaScript's numbers have only 53 bits.
    Start {
        console: String,
        seed: String,
        eeprom: Option<Vec<u8>>,
    },
    Move(Move),
    Advance(u16),
    /// Runs on until every move is made and saved, before the clock is stopped.
    Finish,
    Eeprom,
    Script,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer {
    Done,
    Catalogue(Vec<catalogue::Profile>),
    Bytes(Vec<u8>),
    Imported(Imported),
    Progress(Option<f32>),
    Frame(Box<Frame>),
    Text(String),
}

/// Holds the one board that the page shows.
#[derive(Default)]
pub(crate) struct Handler {
    session: Option<Session>,
}

impl Handler {
    /// Gives `{"Ok": answer}` or `{"Err": "the reason"}`.
    pub(crate) fn answer(&mut self, request: &[u8]) -> Vec<u8> {
        let answer = self.carry_out(request).map_err(|error| error.to_string());
        serde_json::to_vec(&answer).expect("an answer has only strings for keys")
    }

    pub(crate) fn pixels(&self) -> &[u8] {
        self.session.as_ref().map_or(&[], Session::pixels)
    }

    fn carry_out(&mut self, request: &[u8]) -> Result<Answer, Box<dyn std::error::Error>> {
        Ok(match serde_json::from_slice(request)? {
            Request::Catalogue => {
                Answer::Catalogue(Console::all().into_iter().map(catalogue::profile).collect())
            }
            Request::Restore(console, kept) => {
                Answer::Bytes(image::restore(console.parse()?, &kept)?)
            }
            Request::Import(file) => {
                let session = self.session()?;
                Answer::Imported(image::import(session.console(), &file, &session.eeprom())?)
            }
            Request::Vet(open, script) => {
                Answer::Text(recording::vet(open.parse()?, &script)?.name.into())
            }
            Request::Replay(console, script) => {
                let console = console.parse()?;
                self.session = Some(Session::replaying(
                    console,
                    Recording::parse(console, &script)?,
                ));
                Answer::Done
            }
            Request::CatchUp => Answer::Progress(self.session()?.catch_up()?),
            Request::Start {
                console,
                seed,
                eeprom,
            } => {
                let options = Options {
                    seed: seed.parse()?,
                    eeprom,
                    ..Options::default()
                };
                self.session = Some(Session::new(console.parse()?, options));
                Answer::Done
            }
            Request::Move(next) => {
                self.session()?.make(next)?;
                Answer::Done
            }
            Request::Advance(ms) => Answer::Frame(self.session()?.advance(ms.into())?.into()),
            Request::Finish => Answer::Frame(self.session()?.finish()?.into()),
            Request::Eeprom => Answer::Bytes(self.session()?.eeprom()),
            Request::Script => Answer::Text(self.session()?.script()),
        })
    }

    fn session(&mut self) -> Result<&mut Session, &'static str> {
        self.session.as_mut().ok_or("no console has been started")
    }
}
