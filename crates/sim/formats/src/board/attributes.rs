//! A part's `attrs`. Wokwi writes every value as a string, but people also write numbers.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::Kind;
use crate::text::quote;

/// These change only how Wokwi draws or plays a part, or say what is true of the bench's anyway.
const HARMLESS: &str = "background bounce color flip fps gamma i2cAddress i2c-address key label \
    mode travelLength volume xray frequency=16m frequency=16000000 variant=A00 voltage=5";
const MOST_IGNORED: usize = 4;

#[derive(Default, Deserialize)]
#[serde(transparent)]
pub(super) struct Attributes(Option<BTreeMap<String, Value>>);

impl Attributes {
    /// Takes it out, so that those left are the ignored ones. An empty value stands for the default.
    fn text(&mut self, key: &str) -> Option<String> {
        let text = match self.0.as_mut()?.remove(key)? {
            Value::String(text) => text.trim().to_owned(),
            Value::Null => return None,
            other => other.to_string(),
        };
        (!text.is_empty()).then_some(text)
    }

    fn read<T>(
        &mut self,
        key: &str,
        wanted: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, String> {
        let parse = |text: String| {
            parse(&text).ok_or_else(|| format!("its {key} is {wanted}, not {}", quote(&text)))
        };
        self.text(key).map(parse).transpose()
    }

    /// Those that have not been read, and might change what a part of this `kind` does.
    pub(super) fn ignored(mut self, kind: &Kind) -> Vec<String> {
        let facts = match kind {
            Kind::Unknown(_) | Kind::Text | Kind::Junction | Kind::Breadboard { .. } => {
                return vec![];
            }
            Kind::Ili9341 => "width=240 height=320",
            Kind::Ssd1306 { .. } => "width=128 height=64",
            _ => "",
        };
        let keys = Vec::from_iter(self.0.iter().flat_map(|all| all.keys().cloned()));
        let ignored = keys.into_iter().filter_map(|key| {
            let value = self.text(&key).filter(|it| it != "0" && it != "false")?;
            let pair = format!("{key}={value}");
            let mut harmless = HARMLESS.split(' ').chain(facts.split_whitespace());
            let is_harmless = harmless.any(|it| it == key || it.eq_ignore_ascii_case(&pair));
            (!is_harmless).then(|| format!("{}: {}", quote(&key), quote(&value)))
        });
        ignored.take(MOST_IGNORED).collect()
    }

    pub(super) fn is_set(&mut self, key: &str) -> bool {
        matches!(self.text(key).as_deref(), Some("1" | "true"))
    }

    /// Which of the two it is. The first is the default.
    pub(super) fn choice(&mut self, key: &str, choices: [&str; 2]) -> Result<usize, String> {
        let find = |text: &str| choices.iter().position(|it| it.eq_ignore_ascii_case(text));
        Ok(self.read(key, &choices.join(" or "), find)?.unwrap_or(0))
    }

    pub(super) fn position(&mut self, key: &str) -> Result<u16, String> {
        let parse = |text: &str| text.parse().ok().filter(|value: &f64| *value >= 0.0);
        let value = self.read(key, "a number from 0 to 1023", parse)?;
        Ok(value.map_or(0, |value| value.min(1023.0) as u16))
    }

    /// As in `220`, `4.7k` or `1 MΩ`.
    pub(super) fn ohms(&mut self, key: &str, default: f64) -> Result<f64, String> {
        let parse = |text: &str| {
            let unit = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
            let number: f64 = text.strip_suffix(unit)?.parse().ok()?;
            let scale = match unit.trim().trim_end_matches(['Ω', '\u{2126}', 'R']) {
                "" => 1.0,
                "k" | "K" => 1e3,
                "M" => 1e6,
                _ => return None,
            };
            Some(number * scale).filter(|ohms| *ohms <= 1e9)
        };
        let ohms = self.read(key, "a resistance such as 220 or 4.7k", parse)?;
        Ok(ohms.unwrap_or(default))
    }

    pub(super) fn address(&mut self, default: u8) -> Result<u8, String> {
        let parse = |text: &str| {
            let address = match text.to_lowercase().strip_prefix("0x") {
                Some(digits) => u8::from_str_radix(digits, 16),
                None => text.parse(),
            };
            address.ok().filter(|address| *address < 0x80)
        };
        let mut read = |key| self.read(key, "a 7-bit address such as 0x3C", parse);
        let address = read("i2cAddress")?.or(read("i2c-address")?);
        Ok(address.unwrap_or(default))
    }

    /// The light of an LED. Any CSS colour may stand here, so one that is not known is white.
    pub(super) fn colour(&mut self) -> [u8; 3] {
        const HUES: [(&str, [u8; 3]); 11] = [
            ("red", [255, 0, 0]),
            ("green", [0, 255, 0]),
            ("lime", [0, 255, 0]),
            ("blue", [0, 0, 255]),
            ("yellow", [255, 255, 0]),
            ("gold", [255, 215, 0]),
            ("orange", [255, 165, 0]),
            ("cyan", [0, 255, 255]),
            ("magenta", [255, 0, 255]),
            ("purple", [160, 0, 255]),
            ("violet", [160, 0, 255]),
        ];
        let name = self.text("lightColor").or(self.text("color"));
        let name = name.unwrap_or("red".into()).to_lowercase();
        let digits = name.strip_prefix('#').filter(|digits| digits.len() == 6);
        if let Some(Ok(colour @ 1..)) = digits.map(|digits| u32::from_str_radix(digits, 16)) {
            let [_, light @ ..] = colour.to_be_bytes();
            return light;
        }
        let hue = HUES.iter().find(|(hue, _)| name.ends_with(hue));
        hue.map_or([255; 3], |&(_, light)| light)
    }
}
