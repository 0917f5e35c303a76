//! The page's requests and their answers. `page/types.ts` is generated from these types.

use std::rc::Rc;

use gridcade_circuit::{Bench, Console, Options};
use serde::{Deserialize, Serialize};

use crate::{
    catalogue,
    image::{self, Picked},
    moves::Move,
    recording::{self, Recording},
    run::Engine,
    session::{Gesture, Session},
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
    /// The running console's EEPROM, less its settings.
    WithoutSettings,
    /// The open console and a script from elsewhere. The answer is the console that it is for.
    Vet(String, String),
    /// A console and its recording, which `CatchUp` then plays. If that needs an earlier firmware,
    /// nothing is started, and the answer is the image's path in the folder of firmware.
    Replay(String, String),
    /// The same, with that image as the file.
    #[cfg(feature = "emulator")]
    ReplayOnFile(String, String),
    CatchUp,
    /// The seed is text because JavaScript's numbers have only 53 bits.
    Start {
        console: String,
        seed: String,
        eeprom: Option<Vec<u8>>,
    },
    Move(Move),
    Gesture(Gesture),
    Advance(u16),
    Settle,
    /// Runs on until every move is made and saved, before the clock is stopped.
    Finish,
    ForgetPastGames,
    Eeprom,
    Script,
    #[cfg(feature = "emulator")]
    Emulator(crate::emulator::EmulatorRequest),
}

/// JSON, or the reason for refusing.
pub(crate) type Answer = Result<String, Box<dyn std::error::Error>>;

pub(crate) fn answer(value: &impl Serialize) -> Answer {
    Ok(serde_json::to_string(value)?)
}

/// Holds the one board that the page shows.
#[derive(Default)]
pub(crate) struct Handler {
    /// The file that the next request speaks of.
    pub attachment: Vec<u8>,
    session: Option<Session>,
    #[cfg(feature = "emulator")]
    emulator: crate::emulator::Handler,
}

impl Handler {
    /// Gives `{"Ok": answer}` or `{"Err": "the reason"}`.
    pub(crate) fn answer(&mut self, request: &[u8]) -> Vec<u8> {
        let refuse = |error: Box<dyn std::error::Error>| {
            format!(
                r#"{{"Err":{}}}"#,
                answer(&error.to_string()).unwrap_or_default()
            )
        };
        let outcome = self.carry_out(request);
        outcome
            .map_or_else(refuse, |json| format!(r#"{{"Ok":{json}}}"#))
            .into()
    }

    pub(crate) fn pixels(&self) -> &[u8] {
        #[cfg(feature = "emulator")]
        if let Some(project) = &self.emulator.project {
            return &project.watcher.pixels;
        }
        self.session.as_ref().map_or(&[], |it| &it.watcher.pixels)
    }

    fn carry_out(&mut self, request: &[u8]) -> Answer {
        match serde_json::from_slice(request)? {
            Request::Catalogue => answer(&Vec::from_iter(
                Console::all().into_iter().map(catalogue::profile),
            )),
            Request::Restore(console, kept) => answer(&image::restore(console.parse()?, &kept)?),
            Request::Import(file) => {
                let session = self.session()?;
                answer(&image::import(session.console(), &file, &session.eeprom())?)
            }
            Request::WithoutSettings => answer(&image::without_settings(self.session()?.eeprom())),
            Request::Vet(open, script) => answer(&recording::vet(open.parse()?, &script)?.name),
            Request::Replay(console, script) => {
                let console = console.parse()?;
                let recording = Recording::parse(console, &script)?;
                if let Some(path) = console.earlier_image(recording.version) {
                    return answer(&path);
                }
                self.session = Some(Session::replaying(self.engine(console), recording));
                answer(&())
            }
            #[cfg(feature = "emulator")]
            Request::ReplayOnFile(console, script) => {
                let (console, file) = (console.parse()?, std::mem::take(&mut self.attachment));
                let recording = Recording::parse(console, &script)?;
                let earlier = crate::emulator::engine(console, &file)?;
                let today = self.engine(console);
                self.session = Some(Session::replaying_on(earlier, today, recording));
                answer(&())
            }
            Request::CatchUp => answer(&self.session()?.catch_up()?),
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
                self.session = Some(Session::new(self.engine(console.parse()?), options));
                answer(&())
            }
            Request::Move(next) => answer(&self.session()?.make(&next)?),
            Request::Gesture(gesture) => answer(&self.session()?.follow(gesture)?),
            Request::Advance(ms) => answer(&self.session()?.advance(ms.into())),
            Request::Settle => answer(&self.session().map(Session::settle)?),
            Request::Finish => answer(&self.session()?.finish()),
            Request::ForgetPastGames => answer(&self.session().map(Session::forget_past_games)?),
            Request::Eeprom => answer(&self.session()?.eeprom()),
            Request::Script => answer(&self.session()?.script()),
            #[cfg(feature = "emulator")]
            Request::Emulator(request) => {
                (self.emulator).carry_out(request, std::mem::take(&mut self.attachment))
            }
        }
    }

    fn engine(&self, console: Console) -> Engine {
        #[cfg(feature = "emulator")]
        if let Some(engine) = self.emulator.engine_of(console) {
            return engine;
        }
        Rc::new(move |options| Bench::new(console, options))
    }

    fn session(&mut self) -> Result<&mut Session, &'static str> {
        self.session.as_mut().ok_or("no console has been started")
    }
}
