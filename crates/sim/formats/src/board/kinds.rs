//! The types of part, and their pins.

use super::attributes::Attributes;
use crate::text::quote;

/// Types that start with one of these are, or carry, some other microcontroller.
const OTHER_CHIPS: &str = "wokwi-arduino- wokwi-atmega wokwi-attiny wokwi-esp wokwi-franzininho \
    wokwi-nano- wokwi-pi-pico board-arduino- board-esp board-franzininho board-pi-pico board-st- \
    board-stm32 board-wemos board-xiao gridcade-at";

/// A chip as it is sold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Carrier {
    /// An ATmega328P on an Arduino Uno.
    Uno,
    /// The same on a Nano, which adds A6 and A7.
    Nano,
    /// A bare ATmega16 with a crystal.
    Atmega16,
}

/// What a part is.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub enum Kind {
    Chip(Carrier),
    Button,
    SlideSwitch {
        is_right: bool,
    },
    Potentiometer {
        /// From 0 to 1023.
        value: u16,
        ohms: f64,
    },
    Joystick {
        /// Left and up read 0, and not 1023 as on Wokwi's.
        is_reversed: bool,
    },
    Led {
        colour: [u8; 3],
    },
    RgbLed {
        has_common_anode: bool,
    },
    /// Red and green, back to back on two leads.
    BicolourLed,
    Buzzer,
    Resistor {
        ohms: f64,
    },
    Diode,
    /// An HD44780, behind a backpack if it has an address.
    Lcd {
        columns: usize,
        rows: usize,
        address: Option<u8>,
    },
    Ssd1306 {
        address: u8,
    },
    Ili9341,
    Nokia,
    Breadboard {
        columns: u8,
        has_rails: bool,
    },
    Ground,
    Supply,
    /// A point at which wires meet.
    Junction,
    /// A label.
    Text,
    /// There is no model of this type, which is safe to print.
    Unknown(String),
}

impl Kind {
    pub(super) fn of(name: &str, attributes: &mut Attributes) -> Result<Self, String> {
        let mut lcd = |columns, rows| -> Result<Self, String> {
            let has_backpack = attributes.choice("pins", ["full", "i2c"])? == 1;
            let address = has_backpack.then(|| attributes.address(0x27)).transpose()?;
            Ok(Self::Lcd {
                columns,
                rows,
                address,
            })
        };
        let breadboard = |columns, has_rails| Self::Breadboard { columns, has_rails };
        Ok(match name {
            "wokwi-arduino-uno" => Self::Chip(Carrier::Uno),
            "wokwi-arduino-nano" => Self::Chip(Carrier::Nano),
            "gridcade-atmega16" => Self::Chip(Carrier::Atmega16),
            "wokwi-pushbutton" | "wokwi-pushbutton-6mm" => Self::Button,
            "wokwi-slide-switch" => Self::SlideSwitch {
                is_right: attributes.is_set("value"),
            },
            "wokwi-potentiometer" | "wokwi-slide-potentiometer" => Self::Potentiometer {
                value: attributes.position("value")?,
                ohms: attributes.ohms("ohms", 10_000.0)?,
            },
            "wokwi-analog-joystick" => Self::Joystick {
                is_reversed: attributes.is_set("reversed"),
            },
            "wokwi-led" => Self::Led {
                colour: attributes.colour(),
            },
            "wokwi-rgb-led" => Self::RgbLed {
                has_common_anode: attributes.choice("common", ["anode", "cathode"])? == 0,
            },
            "gridcade-bicolour-led" => Self::BicolourLed,
            "wokwi-buzzer" => Self::Buzzer,
            "wokwi-resistor" => Self::Resistor {
                ohms: attributes.ohms("value", 1000.0)?,
            },
            "gridcade-diode" => Self::Diode,
            "wokwi-lcd1602" => lcd(16, 2)?,
            "wokwi-lcd2004" => lcd(20, 4)?,
            "wokwi-ssd1306" | "board-ssd1306" => Self::Ssd1306 {
                address: attributes.address(0x3C)?,
            },
            "wokwi-ili9341" => Self::Ili9341,
            "wokwi-nokia-5110-screen" => Self::Nokia,
            "wokwi-breadboard" => breadboard(63, true),
            "wokwi-breadboard-half" => breadboard(30, true),
            "wokwi-breadboard-mini" => breadboard(17, false),
            "wokwi-gnd" => Self::Ground,
            "wokwi-vcc" => Self::Supply,
            "wokwi-junction" => Self::Junction,
            "wokwi-text" => Self::Text,
            _ if OTHER_CHIPS.split(' ').any(|start| name.starts_with(start)) => {
                return Err(format!(
                    "{} is another chip; the bench has wokwi-arduino-uno, wokwi-arduino-nano and \
                     gridcade-atmega16",
                    quote(name)
                ));
            }
            _ => Self::Unknown(quote(name)),
        })
    }

    /// Whether it shows a picture.
    pub fn is_display(&self) -> bool {
        use Kind::{Ili9341, Lcd, Nokia, Ssd1306};
        matches!(self, Lcd { .. } | Ssd1306 { .. } | Ili9341 | Nokia)
    }

    /// Its pins. Those that are joined inside it stand together, with `=` between them.
    fn pinout(&self) -> &'static str {
        match self {
            Self::Chip(Carrier::Uno) => {
                "0 1 2 3 4 5 6 7 8 9 10 11 12 13 A0 A1 A2 A3 A4=A4.2=SDA A5=A5.2=SCL \
                 GND=GND.1=GND.2=GND.3 5V=5V.1=5V.2=VIN=IOREF 3.3V=3V3 AREF RESET"
            }
            Self::Chip(Carrier::Nano) => {
                "0 1 2 3 4 5 6 7 8 9 10 11=11.2 12=12.2 13=13.2 A0 A1 A2 A3 A4 A5 A6 A7 \
                 GND=GND.1=GND.2=GND.3 5V=5V.1=5V.2=VIN 3.3V=3V3 AREF RESET=RESET.2=RESET.3"
            }
            Self::Chip(Carrier::Atmega16) => {
                "PA0 PA1 PA2 PA3 PA4 PA5 PA6 PA7 PB0 PB1 PB2 PB3 PB4 PB5 PB6 PB7 PC0 PC1 PC2 PC3 \
                 PC4 PC5 PC6 PC7 PD0 PD1 PD2 PD3 PD4 PD5 PD6 PD7 GND=GND.1=GND.2 VCC=AVCC=5V 3.3V \
                 AREF RESET"
            }
            Self::Button => "1.l=1.r=1 2.l=2.r=2",
            Self::SlideSwitch { .. } => "1 2 3",
            Self::Potentiometer { .. } => "GND SIG VCC",
            Self::Joystick { .. } => "VCC VERT HORZ SEL GND",
            Self::Led { .. } | Self::Diode => "A C",
            Self::RgbLed { .. } => "R G B COM",
            Self::BicolourLed => "R G",
            Self::Buzzer | Self::Resistor { .. } => "1 2",
            Self::Lcd { address: None, .. } => "VSS VDD V0 RS RW E D0 D1 D2 D3 D4 D5 D6 D7 A K",
            Self::Lcd { .. } => "GND VCC SDA SCL",
            Self::Ssd1306 { .. } => "GND VCC=VIN SDA=DATA SCL=CLK DC RST CS 3V3",
            Self::Ili9341 => "VCC GND CS RST D/C MOSI SCK LED MISO",
            Self::Nokia => "RST CE DC DIN CLK VCC BL GND",
            Self::Ground => "GND",
            Self::Supply => "VCC",
            Self::Junction => "J",
            Self::Breadboard { .. } | Self::Text | Self::Unknown(_) => "",
        }
    }

    /// The first name of each pin. A breadboard's are not listed.
    pub fn pins(&self) -> impl Iterator<Item = &'static str> + use<> {
        let pins = self.pinout().split_whitespace();
        pins.filter_map(|names| names.split('=').next())
    }

    /// The name that a pin shares with those that are joined to it inside the part.
    pub(super) fn first_name(&self, pin: &str) -> Option<String> {
        match *self {
            Self::Unknown(_) => Some(pin.into()),
            Self::Breadboard { columns, has_rails } => strip(pin, columns, has_rails),
            _ => {
                let pins = self.pinout().split_whitespace().zip(self.pins());
                let mut named = pins.filter(|(names, _)| {
                    names.split('=').any(|name| name.eq_ignore_ascii_case(pin))
                });
                named.next().map(|(_, first)| first.into())
            }
        }
    }
}

/// The metal strip under a breadboard's hole: `12t` for `12t.c`, and `tp` for `tp.5`.
fn strip(hole: &str, columns: u8, has_rails: bool) -> Option<String> {
    let (strip, place) = hole.split_once('.')?;
    let is_column = |number: &str| number.parse().is_ok_and(|n: u8| (1..=columns).contains(&n));
    let exists = match (strip, place.as_bytes()) {
        ("tp" | "tn" | "bp" | "bn", _) => has_rails && is_column(place),
        (_, [b'a'..=b'e']) => strip.strip_suffix('t').is_some_and(is_column),
        (_, [b'f'..=b'j']) => strip.strip_suffix('b').is_some_and(is_column),
        _ => false,
    };
    exists.then(|| strip.into())
}
