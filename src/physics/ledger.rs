//! The energy ledger. Work is added up as it is done, never inferred from the energy, so what
//! fails to balance is numerical error and nothing else.

#[derive(Debug, Clone, Copy)]
pub struct Ledger {
    pub initial: f64,
    /// Turned to heat by friction.
    pub dissipated: f64,
    /// Put in from outside: by a drive, a thermostat, a hand or a changed parameter.
    pub added: f64,
}

impl Ledger {
    pub fn opening(initial: f64) -> Self {
        Self { initial, dissipated: 0.0, added: 0.0 }
    }

    /// How much more energy the system has than it should.
    pub fn error(&self, energy: f64) -> f64 {
        energy - (self.initial + self.added - self.dissipated)
    }
}
