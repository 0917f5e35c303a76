//! The parts that have two ends.

/// A two-ended part. Its anode or plus end comes first on its run, unless it is reversed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Component {
    /// What it is.
    pub kind: Kind,
    /// What the player knows it as.
    pub name: Option<&'static str>,
    /// Its cathode or minus end comes first.
    pub is_reversed: bool,
    /// When it is needed, if not always.
    pub only: Option<&'static str>,
}

/// What a component is. The parts list keeps this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Kind {
    Button,
    Buzzer,
    Led,
    BicolourLed,
    /// A potentiometer of which only the wiper and one end are used.
    Rheostat {
        ohms: u32,
    },
    Crystal,
    Diode,
    Resistor {
        ohms: u32,
    },
    Ceramic {
        picofarads: u32,
    },
    Electrolytic {
        microfarads: u32,
    },
}

impl Component {
    pub(super) const fn new(kind: Kind) -> Self {
        Self {
            kind,
            name: None,
            is_reversed: false,
            only: None,
        }
    }

    pub(super) const fn resistor(ohms: u32) -> Self {
        Self::new(Kind::Resistor { ohms })
    }

    pub(super) const fn named(mut self, name: &'static str) -> Self {
        self.name = Some(name);
        self
    }

    pub(super) const fn reversed(mut self) -> Self {
        self.is_reversed = true;
        self
    }

    pub(super) const fn only(mut self, condition: &'static str) -> Self {
        self.only = Some(condition);
        self
    }

    /// The indices in [`Kind::ends`] of the end that its run meets first, and of the other.
    pub fn ends_in_order(&self) -> [usize; 2] {
        if self.is_reversed { [1, 0] } else { [0, 1] }
    }

    /// Its name and value, as the diagram labels it.
    pub fn label(&self) -> String {
        let value = self.kind.value();
        match (self.name, self.kind) {
            (Some(name), Kind::Rheostat { .. }) => format!("{name} {value}"),
            (Some(name), _) => name.to_owned(),
            (None, _) => value,
        }
    }
}

impl Kind {
    /// Such as "1.8 kΩ".
    pub fn value(self) -> String {
        match self {
            Self::Rheostat { ohms } | Self::Resistor { ohms } => scaled(ohms, "Ω", "kΩ"),
            Self::Ceramic { picofarads } => scaled(picofarads, "pF", "nF"),
            Self::Electrolytic { microfarads } => format!("{microfarads} µF"),
            Self::Crystal => "16 MHz".to_owned(),
            Self::Diode => "1N4148".to_owned(),
            _ => self.noun().to_owned(),
        }
    }

    /// Its resistance, if it is sold by one.
    pub fn ohms(self) -> Option<u32> {
        match self {
            Self::Rheostat { ohms } | Self::Resistor { ohms } => Some(ohms),
            _ => None,
        }
    }

    /// Such as "resistor".
    pub fn noun(self) -> &'static str {
        match self {
            Self::Button => "button",
            Self::Buzzer => "buzzer",
            Self::Led => "LED",
            Self::BicolourLed => "red/green LED",
            Self::Rheostat { .. } => "potentiometer",
            Self::Crystal => "crystal",
            Self::Diode => "diode",
            Self::Resistor { .. } => "resistor",
            Self::Ceramic { .. } => "ceramic capacitor",
            Self::Electrolytic { .. } => "electrolytic capacitor",
        }
    }

    /// What to ask for in a shop.
    pub fn as_sold(self) -> String {
        let plain = format!("{} {}", self.value(), self.noun());
        match self {
            Self::Button => "Push button, normally open".to_owned(),
            Self::Buzzer => "Passive buzzer (an active one has only one note)".to_owned(),
            Self::Led => "Red LED".to_owned(),
            Self::BicolourLed => "Red/green LED with two leads (not three)".to_owned(),
            Self::Resistor { ohms } => format!("{plain} ({})", colour_bands(ohms).join(", ")),
            Self::Electrolytic { .. } => format!("{plain}, 16 V or more"),
            _ => plain,
        }
    }

    /// What else will do, from the values that starter kits have.
    pub fn substitutes(self) -> Vec<Self> {
        let values: &[u32] = match self {
            Self::Resistor { ohms: 47 } => &[100],
            Self::Resistor { ohms: 100 } => &[220],
            Self::Resistor { ohms: 220 } => &[330],
            Self::Resistor { ohms: 330 } => &[470, 1000],
            Self::Resistor { ohms: 470 } => &[330, 1000],
            Self::Resistor { ohms: 1800 } => &[2000, 2200, 1500],
            Self::Resistor { ohms: 4700 } => &[5100, 10_000],
            Self::Resistor { ohms: 10_000 } => &[4700, 5100],
            _ => &[],
        };
        values.iter().map(|&ohms| Self::Resistor { ohms }).collect()
    }

    /// If it matters which way round it goes: how to tell its first end, and its last.
    pub fn ends(self) -> Option<[&'static str; 2]> {
        match self {
            Self::Buzzer | Self::Electrolytic { .. } => Some(["+ lead", "− lead"]),
            Self::Led => Some(["long lead", "short lead"]),
            Self::BicolourLed => Some(["red anode", "green anode"]),
            Self::Diode => Some(["plain end", "striped end"]),
            _ => None,
        }
    }
}

fn scaled(value: u32, unit: &str, thousands: &str) -> String {
    if value < 1000 {
        format!("{value} {unit}")
    } else {
        format!("{} {thousands}", f64::from(value) / 1000.0)
    }
}

/// The first three bands of a four-band resistor of 10 Ω or more.
pub fn colour_bands(ohms: u32) -> [&'static str; 3] {
    const COLOURS: [&str; 10] = [
        "black", "brown", "red", "orange", "yellow", "green", "blue", "violet", "grey", "white",
    ];
    let zeros = ohms.ilog10() - 1;
    let digits = ohms / 10u32.pow(zeros);
    [digits / 10, digits % 10, zeros].map(|digit| COLOURS[digit as usize])
}
