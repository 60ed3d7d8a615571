//! Trees, flattened into a list of operations on numbered registers. A step runs the list many
//! times, and looks up no name.

use super::functions::{self, Function};

#[derive(Clone, Copy)]
enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Call(Function),
}

#[derive(Clone)]
struct Instruction {
    operation: Operation,
    inputs: [usize; 2],
    output: usize,
}

#[derive(Clone, Default)]
pub struct Program {
    instructions: Vec<Instruction>,
    /// Inputs, numbers that were typed, and each instruction's result.
    pub registers: Vec<f64>,
}

impl Program {
    /// A new register, holding `value`.
    pub fn register(&mut self, value: f64) -> usize {
        self.registers.push(value);
        self.registers.len() - 1
    }

    pub fn call(&mut self, function: Function, inputs: [usize; 2]) -> usize {
        self.emit(Operation::Call(function), inputs)
    }

    pub fn binary(&mut self, sign: char, inputs: [usize; 2]) -> usize {
        let operation = match sign {
            '+' => Operation::Add,
            '-' => Operation::Subtract,
            '*' => Operation::Multiply,
            '/' => Operation::Divide,
            _ => Operation::Call(functions::of_sign(sign)),
        };
        self.emit(operation, inputs)
    }

    fn emit(&mut self, operation: Operation, inputs: [usize; 2]) -> usize {
        let output = self.register(0.0);
        self.instructions.push(Instruction { operation, inputs, output });
        output
    }

    pub fn run(&mut self) {
        let registers = &mut self.registers[..];
        for &Instruction { operation, inputs, output } in &self.instructions {
            let (a, b) = (registers[inputs[0]], registers[inputs[1]]);
            registers[output] = match operation {
                Operation::Add => a + b,
                Operation::Subtract => a - b,
                Operation::Multiply => a * b,
                Operation::Divide => a / b,
                Operation::Call(function) => function(a, b),
            };
        }
    }
}
