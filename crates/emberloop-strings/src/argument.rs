//! What a game puts into a message.

use crate::number::Number;
use std::borrow::Cow;

#[derive(Clone, Debug)]
pub enum Value<'a> {
    Text(Cow<'a, str>),
    Number(Number),
}

/// A number or text that [`Strings::format`](crate::Strings::format) can put into a message.
pub trait StringArgument {
    #[doc(hidden)]
    fn to_value(&self) -> Value<'_>;
}

impl<T: StringArgument + ?Sized> StringArgument for &T {
    fn to_value(&self) -> Value<'_> {
        (**self).to_value()
    }
}

/// It is the text `true` or `false`, for a message to select by.
impl StringArgument for bool {
    fn to_value(&self) -> Value<'_> {
        Value::Text(if *self { "true" } else { "false" }.into())
    }
}

macro_rules! arguments {
    ($($kind:ty),* => |$it:ident| $value:expr) => {$(
        impl StringArgument for $kind {
            fn to_value(&self) -> Value<'_> {
                let $it = self;
                $value
            }
        }
    )*};
}

arguments!(str, String, Cow<'_, str> => |text| Value::Text(Cow::Borrowed(text)));
// By its shortest digits, since 20000.3 widens to 20000.30078125.
arguments!(f32 => |real| Value::Number(Number::real(real.to_string().parse().unwrap_or(f64::NAN))));
arguments!(f64 => |real| Value::Number(Number::real(*real)));
arguments!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize
    => |whole| Value::Number(Number::whole(*whole as i128)));
