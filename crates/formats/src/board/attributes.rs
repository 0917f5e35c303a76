//! A part's `attrs`. Wokwi writes every value as a string, but people also write numbers.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::text::quote;

#[derive(Default, Deserialize)]
#[serde(transparent)]
pub(super) struct Attributes(Option<BTreeMap<String, Value>>);

impl Attributes {
    /// An empty value stands for the default, as a missing one does.
    fn text(&self, key: &str) -> Option<String> {
        let text = match self.0.as_ref()?.get(key)? {
            Value::String(text) => text.trim().to_owned(),
            Value::Null => return None,
            other => other.to_string(),
        };
        (!text.is_empty()).then_some(text)
    }

    fn read<T>(
        &self,
        key: &str,
        wanted: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, String> {
        let parse = |text: String| {
            parse(&text).ok_or_else(|| format!("its {key} is {wanted}, not {}", quote(&text)))
        };
        self.text(key).map(parse).transpose()
    }

    pub(super) fn is_set(&self, key: &str) -> bool {
        matches!(self.text(key).as_deref(), Some("1" | "true"))
    }

    /// Which of the two it is. The first is the default.
    pub(super) fn choice(&self, key: &str, choices: [&str; 2]) -> Result<usize, String> {
        let find = |text: &str| choices.iter().position(|it| it.eq_ignore_ascii_case(text));
        Ok(self.read(key, &choices.join(" or "), find)?.unwrap_or(0))
    }

    pub(super) fn position(&self, key: &str) -> Result<u16, String> {
        let parse = |text: &str| text.parse().ok().filter(|value: &f64| *value >= 0.0);
        let value = self.read(key, "a number from 0 to 1023", parse)?;
        Ok(value.map_or(0, |value| value.min(1023.0) as u16))
    }

    /// As in `220`, `4.7k` or `1 MΩ`.
    pub(super) fn ohms(&self, key: &str, default: f64) -> Result<f64, String> {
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

    pub(super) fn address(&self, default: u8) -> Result<u8, String> {
        let parse = |text: &str| {
            let address = match text.to_lowercase().strip_prefix("0x") {
                Some(digits) => u8::from_str_radix(digits, 16),
                None => text.parse(),
            };
            address.ok().filter(|address| *address < 0x80)
        };
        let read = |key| self.read(key, "a 7-bit address such as 0x3C", parse);
        let address = read("i2cAddress")?.or(read("i2c-address")?);
        Ok(address.unwrap_or(default))
    }

    /// The light of an LED. Any CSS colour may stand here, so one that is not known is white.
    pub(super) fn colour(&self) -> [u8; 3] {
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
        let name = self.text("color").unwrap_or("red".into()).to_lowercase();
        let digits = name.strip_prefix('#').filter(|digits| digits.len() == 6);
        if let Some(Ok(colour @ 1..)) = digits.map(|digits| u32::from_str_radix(digits, 16)) {
            let [_, light @ ..] = colour.to_be_bytes();
            return light;
        }
        let hue = HUES.iter().find(|(hue, _)| name.ends_with(hue));
        hue.map_or([255; 3], |&(_, light)| light)
    }
}
