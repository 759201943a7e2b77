//! What a syntax error says about a statement program.

use crate::support::syntax_error::Wording;
use crate::support::wording::habit;

pub const STATEMENTS: Wording = Wording { describe, hint };

/// What people type out of habit, and the spelling here.
const HABITS: &[(&[&str], &str)] = &[
    (&["“", "”", "„", "‘", "’", "'", "`"], "quotes are straight and double: \"text\""),
    (&["≤", "≥", "≠", "<>", "===", "!==", "=<"], "the comparisons are == != < <= > >="),
    (&["++"], "join strings with '+', and count with 'x = x + 1'"),
    (&["--"], "write 'x = x - 1' or 'a - -b'; a comment starts with '//'"),
    (&["+=", "-=", "*=", "/=", "%="], "write it out: 'x = x + 1'"),
    (&["/*", "(*", "#"], "a comment starts with '//'"),
    (&["**"], "a power is written 'a ^ b'"),
    (&["->", "→", "=>"], "a result type follows a colon: 'fun f(x : number) : number { … }'"),
    (&[":=", "<-"], "write 'decl x : number = 1' to declare, and 'x = 2' to assign"),
    (&["=="], "to assign, write '='"),
    (&["&", "|"], LOGIC),
    (&["?"], "there is no '? :': use an 'if' statement"),
];

const LOGIC: &str = "the boolean operators are && || !";

/// Keywords of other languages, which are ordinary names here.
const FOREIGN_WORDS: &[(&[&str], &str)] = &[
    (&["let", "const", "val"], "a variable is declared 'decl x : number = 1'"),
    (
        &["function", "func", "fn", "def"],
        "a function is written 'fun f(x : number) : number { … }'",
    ),
    (&["elif", "elsif", "elseif"], "write 'else if'"),
    (&["for", "break", "continue"], "the one loop is 'while condition { … }'"),
    (&["then", "do", "begin", "end"], "a block is written in braces: 'if condition { … }'"),
    (&["and", "or", "not"], LOGIC),
    (&["void"], "a function with no result has no result type: 'fun f() { … }'"),
];

/// pest lists every token that could go on, operators and blanks included. Most are no help.
fn describe(expected: &[String]) -> String {
    let has = |token: &str| expected.iter().any(|candidate| candidate == token);
    let after_an_operand = has("*");
    let closers = ["-}", "\"", ",", ")", "{", "=", ":", "(", "if"].into_iter();
    let closers = closers.filter(|token| has(token) && !(after_an_operand && *token == "("));
    let closers: Vec<_> = closers.map(|token| format!("'{token}'")).collect();
    match () {
        _ if has("t") => "one of the escapes \\n \\t \\\" \\\\".into(),
        _ if has("number") || has("string") => "'number', 'string' or 'boolean'".into(),
        _ if has("while") && has("}") => "a statement or '}'".into(),
        _ if has("while") => "a statement".into(),
        _ if has("true") => "an expression".into(),
        _ if has("_") && has(")") => "a name or ')'".into(),
        _ if closers.is_empty() => "a name".into(),
        _ => closers.join(" or "),
    }
}

/// Looks for a habit that touches the error, and then at the words on either side of it.
fn hint(before: &str, rest: &str) -> Option<&'static str> {
    if let Some(hint) = habit(HABITS, before, rest) {
        return Some(hint);
    }
    let is_break = |c: char| !c.is_alphanumeric() && c != '_';
    let last_word = before.trim_end().rsplit(is_break).next().unwrap_or("");
    let next_word = rest.split(is_break).next().unwrap_or("");
    let foreign = |word| FOREIGN_WORDS.iter().find(|(words, _)| words.contains(&word));
    if let Some((_, hint)) = foreign(last_word).or_else(|| foreign(next_word)) {
        return Some(hint);
    }
    let line = before.rsplit('\n').next().unwrap_or("").trim();
    let mut words = line.split(is_break);
    let first_word = words.clone().next().unwrap_or("");
    match rest.chars().next()? {
        _ if first_word == "for" => foreign("for").map(|(_, hint)| *hint),
        _ if ["int", "number", "string", "boolean"].contains(&line) => {
            Some("a variable is declared 'decl x : number = 1'")
        }
        ',' if first_word == "print" => Some("'print' takes one value"),
        ':' if ["if", "while", "else"].contains(&first_word) => {
            Some("a block is written in braces: 'if condition { … }'")
        }
        _ if last_word == "return" && line.is_empty() => {
            Some("a value must start on the same line as its 'return'")
        }
        '(' if line.is_empty() => Some("arguments must start on the same line as their function"),
        '.' if before.ends_with(|c: char| c.is_ascii_digit()) => Some("numbers are all integers"),
        '=' if line.contains('=') || words.clone().any(|word| ["if", "while"].contains(&word)) => {
            Some("to compare, write '=='")
        }
        '=' if words.any(|word| ["decl", "var"].contains(&word)) => {
            Some("a declaration gives its type: 'decl x : number = 1'")
        }
        _ => None,
    }
}
