//! A rule is `symbol(names) @ wait : condition -> word : chance`. All but the symbol and the arrow may be left out.

use super::{LEAST_WAIT, MOST_ARGUMENTS, Rule, Template};
use crate::expr::parser::{self, Expr, Form};
use crate::expr::program::Program;
use crate::expr::{DEEPEST, MOST_CHARACTERS, Mistake, Place, Problem, functions};

const ARROWS: [&str; 6] = ["-->", "->", "→", "=>", "::=", "="];
/// Those of two letters come first.
const COMPARISONS: [&str; 9] = ["<=", ">=", "==", "!=", "≤", "≥", "<", ">", "="];

/// A part of one line, which knows where it is.
#[derive(Clone, Copy)]
struct Piece<'a> {
    text: &'a str,
    place: Place,
}

impl<'a> Piece<'a> {
    fn from(self, start: usize) -> Self {
        let column = self.place.column + self.text[..start].chars().count();
        Self { text: &self.text[start..], place: Place { column, ..self.place } }
    }

    fn trimmed(self) -> Self {
        let piece = self.from(
            self.text.len()
                - self
                    .text
                    .trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
                    .len(),
        );
        Self { text: piece.text.trim_end(), ..piece }
    }

    /// At the first `mark` that is not within round brackets.
    fn split(self, mark: &str) -> (Self, Option<Self>) {
        let mut depth = 0;
        for (i, letter) in self.text.char_indices() {
            if depth == 0 && self.text[i..].starts_with(mark) {
                return (
                    Self { text: &self.text[..i], ..self }.trimmed(),
                    Some(self.from(i + mark.len()).trimmed()),
                );
            }
            depth += i32::from(letter == '(') - i32::from(letter == ')');
        }
        (self.trimmed(), None)
    }

    fn split_all(self, mark: &'a str) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self.split(mark)), move |(_, rest)| Some((*rest)?.split(mark)))
            .map(|(first, _)| first)
    }

    /// The first symbol, what stands between its round brackets, and the rest.
    fn module(self) -> Result<(char, Vec<Self>, Self), Mistake> {
        let symbol = self.text.chars().next().ok_or(self.place.has(Problem::Unfinished))?;
        if "(),<>:=".contains(symbol) {
            return Err(self.place.has(Problem::Unexpected(symbol.into())));
        }
        let (rest, symbol) = (
            self.from(symbol.len_utf8()).trimmed(),
            if "−–".contains(symbol) { '-' } else { symbol },
        );
        if !rest.text.starts_with('(') {
            return Ok((symbol, Vec::new(), rest));
        }
        let (inside, after) = rest.from(1).split(")");
        let arguments: Vec<_> = inside.split_all(",").collect();
        if let Some(extra) = arguments.get(MOST_ARGUMENTS) {
            return Err(extra.place.has(Problem::TooManyArguments));
        }
        Ok((symbol, arguments, after.ok_or(rest.place.has(Problem::Unclosed))?))
    }
}

struct Compiler<'a> {
    program: Program,
    names: Vec<&'a str>,
}

impl<'a> Compiler<'a> {
    fn new(names: Vec<&'a str>) -> Self {
        let mut program = Program::default();
        program.registers.resize(names.len(), 0.0);
        Self { program, names }
    }

    fn formula(&mut self, piece: Piece) -> Result<usize, Mistake> {
        let within = |mistake: Mistake| {
            Place { column: piece.place.column + mistake.place.column - 1, ..piece.place }
                .has(mistake.problem)
        };
        parser::formula(piece.text).and_then(|formula| self.compile(&formula)).map_err(within)
    }

    fn compile(&mut self, Expr { form, place }: &Expr) -> Result<usize, Mistake> {
        Ok(match form {
            &Form::Number(number) => self.program.register(number),
            Form::Name(name) => {
                match (self.names.iter().position(|known| known == name), functions::constant(name))
                {
                    (Some(register), _) => register,
                    (_, Some(constant)) => self.program.register(constant),
                    _ => {
                        return Err(place.has(Problem::Unknown(
                            name.clone(),
                            self.names.iter().map(|&name| name.into()).collect(),
                        )));
                    }
                }
            }
            Form::Call(name, arguments) => {
                let function =
                    functions::find(name, arguments.len()).map_err(|problem| place.has(problem))?;
                let inputs =
                    [self.compile(&arguments[0])?, self.compile(&arguments[arguments.len() - 1])?];
                self.program.call(function, inputs)
            }
            Form::Negated(inner) => {
                let inputs = [self.program.register(0.0), self.compile(inner)?];
                self.program.binary('-', inputs)
            }
            Form::Binary(sign, sides) => {
                let inputs = [self.compile(&sides[0])?, self.compile(&sides[1])?];
                self.program.binary(*sign, inputs)
            }
        })
    }

    fn comparison(&mut self, piece: Piece) -> Result<usize, Mistake> {
        let found = COMPARISONS
            .into_iter()
            .find_map(|sign| Some((sign, piece.split(sign).0, piece.split(sign).1?)));
        let (sign, left, right) = found.ok_or(piece.place.has(Problem::NoComparison))?;
        let test: functions::Function = match sign {
            "<" => |a, b| f64::from(a < b),
            ">" => |a, b| f64::from(a > b),
            "<=" | "≤" => |a, b| f64::from(a <= b),
            ">=" | "≥" => |a, b| f64::from(a >= b),
            "!=" => |a, b| f64::from(a != b),
            _ => |a, b| f64::from(a == b),
        };
        let inputs = [self.formula(left)?, self.formula(right)?];
        Ok(self.program.call(test, inputs))
    }

    /// Each square bracket must close within it, so that a branch always ends.
    fn word(&mut self, mut rest: Piece) -> Result<Vec<Template>, Mistake> {
        let (mut word, mut open) = (Vec::new(), Vec::new());
        while !rest.text.is_empty() {
            let (symbol, arguments, after) = rest.module()?;
            match symbol {
                '[' if open.len() == DEEPEST => return Err(rest.place.has(Problem::TooDeep)),
                '[' => open.push(rest.place),
                ']' => _ = open.pop().ok_or(rest.place.has(Problem::Unexpected("]".into())))?,
                _ => {}
            }
            word.push((
                symbol,
                arguments.into_iter().map(|piece| self.formula(piece)).collect::<Result<_, _>>()?,
            ));
            rest = after;
        }
        open.pop().map_or(Ok(word), |place| Err(place.has(Problem::Unclosed)))
    }

    fn rule(mut self, symbol: char, word: Piece) -> Result<Rule, Mistake> {
        let (successor, count) = (self.word(word)?, self.names.len());
        Ok(Rule {
            symbol,
            count,
            program: self.program,
            conditions: Vec::new(),
            successor,
            chance: 1.0,
            wait: 1.0,
            place: word.place,
        })
    }
}

/// A formula of no names, which must be at `least` so much. It may have a decimal comma, or be in per cent.
fn number(piece: Piece, least: f64) -> Result<f64, Mistake> {
    let (mut compiler, text) =
        (Compiler::new(Vec::new()), piece.text.replace(',', ".").replace('%', "/100"));
    let register = compiler.formula(Piece { text: &text, ..piece })?;
    compiler.program.run();
    let number = compiler.program.registers[register];
    (number >= least && number.is_finite())
        .then_some(number)
        .ok_or(piece.place.has(Problem::TooSmall(least)))
}

/// Without comments and empty lines.
fn lines(source: &str) -> Result<Vec<Piece<'_>>, Mistake> {
    if source.chars().nth(MOST_CHARACTERS).is_some() {
        return Err(Place::START.has(Problem::TooLong));
    }
    let lines = source
        .lines()
        .flat_map(|line| line.split('\r'))
        .zip(1..)
        .map(|(text, line)| Piece { text, place: Place { line, column: 1 } });
    Ok(lines
        .flat_map(|line| line.split("#").0.split_all(";"))
        .filter(|piece| !piece.text.is_empty())
        .collect())
}

pub fn axiom(source: &str) -> Result<Rule, Mistake> {
    match lines(source)?[..] {
        [] => Err(Place::START.has(Problem::Unfinished)),
        [word] => Compiler::new(Vec::new()).rule(' ', word),
        [_, extra, ..] => Err(extra.place.has(Problem::Unexpected(extra.text.into()))),
    }
}

pub fn rules(source: &str) -> Result<Vec<Rule>, Mistake> {
    lines(source)?.into_iter().map(rule).collect()
}

fn rule(line: Piece) -> Result<Rule, Mistake> {
    let sides =
        ARROWS.into_iter().find_map(|arrow| Some((line.split(arrow).0, line.split(arrow).1?)));
    let (left, right) = sides.ok_or(line.place.has(Problem::NoArrow))?;
    let ((head, condition), (word, chance)) = (left.split(":"), right.split(":"));
    let (head, wait) = head.split("@");
    let (symbol, names, rest) = head.module()?;
    let is_name = |name: &&Piece| {
        name.text.starts_with(char::is_alphabetic)
            && name.text.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    if !rest.text.is_empty() || "[]".contains(symbol) || !names.iter().all(|name| is_name(&name)) {
        return Err(head.place.has(Problem::NotOneSymbol));
    }
    let mut compiler = Compiler::new(names.iter().map(|name| name.text).collect());
    let tests = condition
        .into_iter()
        .flat_map(|all| all.split_all("&"))
        .filter(|test| !["", "*"].contains(&test.text));
    let conditions = tests.map(|test| compiler.comparison(test)).collect::<Result<_, _>>()?;
    let (chance, wait) = (
        chance.map_or(Ok(1.0), |piece| number(piece, 0.0))?,
        wait.map_or(Ok(1.0), |piece| number(piece, LEAST_WAIT))?,
    );
    Ok(Rule { conditions, chance, wait, ..compiler.rule(symbol, word)? })
}
