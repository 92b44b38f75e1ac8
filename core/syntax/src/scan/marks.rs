//! The letters that stand for tokens in the marked text. `grammar.pest` uses the same ones.

pub const PADDING: u8 = b'_';
pub const END_OF_TEXT: u8 = 0;
pub const UNSPACE: u8 = b'U';

/// A term that the scan has already made, such as a number or a plain string.
pub const LITERAL: u8 = b'L';
/// Followed by `.` if the variable is a call on `self`.
pub const VARIABLE: u8 = b'V';
pub const TYPE: u8 = b'T';
pub const SMILEY: u8 = b'S';
/// A routine's name, or something else that takes arguments as one does.
pub const CALL: u8 = b'R';
/// A call whose arguments may follow without parentheses.
pub const LIST_CALL: u8 = b'C';
/// The colon before a method's arguments.
pub const ARGUMENT_COLON: u8 = b'J';
/// A name that is being declared, or a method's.
pub const NAME: u8 = b'N';
pub const INDIRECT_NAME: u8 = b'Y';
pub const LABEL: u8 = b'G';
/// The colon and key of a colon pair or a named parameter.
pub const KEY: u8 = b'K';
/// A statement prefix or a phaser.
pub const BLOCK_PREFIX: u8 = b'B';

pub const QUOTE_START: u8 = b'Q';
pub const QUOTE_END: u8 = b'E';
pub const TEXT: u8 = b'X';
pub const HEREDOC: u8 = b'H';

pub const PREFIX: u8 = b'P';
pub const POSTFIX: u8 = b'F';
pub const HYPER: u8 = b'M';
/// The dot of a method call that follows a space.
pub const SPACED_DOT: u8 = b'D';
/// `??`
pub const THEN: u8 = b'W';
/// `!!`
pub const OTHERWISE: u8 = b'Z';
/// Tighter than assignment.
pub const INFIX: u8 = b'I';
/// From assignment down to the list infixes.
pub const LIST_INFIX: u8 = b'A';
pub const LOOSE_INFIX: u8 = b'O';

/// The keyword of a class, a role or another package.
pub const PACKAGE: u8 = b'~';
