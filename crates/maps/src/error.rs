//! The one error of this crate.

use std::fmt::Display;

use navwise_core::text::TextError;

/// Why a map or a mission cannot be used: the file, the place in it where there is one, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", file.as_ref().map_or(String::new(), |file| format!("{file}: ")))]
pub struct Error {
    file: Option<String>,
    cause: String,
    is_missing_mesh: bool,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self { file: None, cause: cause.to_string(), is_missing_mesh: false }
    }

    pub(crate) fn missing_mesh(cause: impl Display) -> Self {
        Self { is_missing_mesh: true, ..Self::new(cause) }
    }

    /// Whether the map has no mesh in any of the places where one is sought.
    pub fn is_missing_mesh(&self) -> bool {
        self.is_missing_mesh
    }

    /// Names the file, unless a file that it led to is named already.
    pub(crate) fn in_file(mut self, file: impl Display) -> Self {
        self.file.get_or_insert_with(|| file.to_string());
        self
    }
}

impl From<TextError> for Error {
    fn from(error: TextError) -> Self {
        Self::new(error)
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        match error.kind() {
            std::io::ErrorKind::UnexpectedEof => Self::new("the file is cut short"),
            std::io::ErrorKind::NotFound => Self::new("no such file"),
            _ => Self::new(error),
        }
    }
}

/// Returns an [`Error`] with a formatted cause.
macro_rules! refuse {
    ($($cause:tt)*) => {
        return Err($crate::Error::new(format_args!($($cause)*)))
    };
}
pub(crate) use refuse;
