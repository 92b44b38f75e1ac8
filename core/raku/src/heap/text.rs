//! A string's text. Appending shares one growing buffer, so that building a string in a loop takes linear time.

use alloc::{rc::Rc, string::String};
use core::cell::{OnceCell, RefCell};
use core::ops::Deref;

/// Below this, copying is cheaper than sharing.
pub(crate) const SHARED_FROM: usize = 256;

#[derive(Clone)]
pub(crate) struct Text {
    /// Made from the buffer when it is first read.
    whole: OnceCell<Rc<str>>,
    /// The text is the first so many bytes of this.
    buffer: Option<(Rc<RefCell<String>>, usize)>,
}

impl Text {
    pub fn len(&self) -> usize {
        self.buffer.as_ref().map_or_else(|| Deref::deref(self).len(), |&(_, length)| length)
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Also gives how many bytes were copied.
    pub fn followed_by(&self, more: &str) -> (Self, usize) {
        let (buffer, copied) = match &self.buffer {
            Some((buffer, length)) if buffer.borrow().len() == *length => (buffer.clone(), 0),
            _ => (Rc::new(RefCell::new(String::from(&***self))), self.len()),
        };
        buffer.borrow_mut().push_str(more);
        (
            Self { whole: OnceCell::new(), buffer: Some((buffer, self.len() + more.len())) },
            copied + more.len(),
        )
    }
}

impl From<Rc<str>> for Text {
    fn from(text: Rc<str>) -> Self {
        Self { whole: text.into(), buffer: None }
    }
}

impl Deref for Text {
    type Target = Rc<str>;

    #[inline]
    fn deref(&self) -> &Rc<str> {
        self.whole.get_or_init(|| {
            self.buffer.as_ref().map(|(buffer, length)| buffer.borrow()[..*length].into()).unwrap_or_default()
        })
    }
}
