//! Every call into Navwise goes through [`guard`].

use std::panic::{AssertUnwindSafe, catch_unwind};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

pyo3::create_exception!(navwise, Error, PyValueError, "Navwise refused a call. The message names the cause.");

pub(crate) type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Runs `work` without the interpreter's lock. An error or a panic becomes a `navwise.Error`.
pub(crate) fn guard<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
    let outcome = py.detach(|| match catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => result.map_err(|error| error.to_string()),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
            Err(format!("a fault in Navwise itself: {text}"))
        }
    });
    outcome.map_err(Error::new_err)
}

/// The bytes of a `float32` array that Python may write to.
pub(crate) fn floats<'py>(py: Python<'py>, values: &[f32]) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(py, size_of_val(values), |bytes| {
        bytes.as_chunks_mut().0.iter_mut().zip(values).for_each(|(out, value)| *out = value.to_ne_bytes());
        Ok(())
    })
}
