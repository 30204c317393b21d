//! A value that changes over time, and the SVG elements that play it in a loop.

use std::fmt::Display;

/// The value at one time, in seconds.
#[derive(Clone, Copy)]
pub struct Keyframe<T> {
    pub time: f64,
    pub value: T,
}

/// The keyframes of one attribute, in the order of time.
pub struct Keyframes<T> {
    frames: Vec<Keyframe<T>>,
}

impl<T> Default for Keyframes<T> {
    fn default() -> Self {
        Self { frames: Vec::new() }
    }
}

impl<T: Copy + PartialEq> Keyframes<T> {
    pub fn last(&self) -> Option<T> {
        self.frames.last().map(|frame| frame.value)
    }

    pub fn set(&mut self, time: f64, value: T) {
        self.frames.push(Keyframe { time, value });
    }

    /// Holds the last value until `start`, and then goes through some steps, whose times count from
    /// there. Steps that would change nothing are left out.
    pub fn change(&mut self, start: f64, steps: &[Keyframe<T>]) {
        let last = self.last().unwrap_or(steps[0].value);
        if self.frames.is_empty() {
            self.set(0.0, last);
        }
        if steps.iter().any(|step| step.value != last) {
            self.set(start, last);
            for step in steps {
                self.set(start + step.time, step.value);
            }
        }
    }

    fn is_constant(&self) -> bool {
        self.frames.iter().all(|frame| frame.value == self.frames[0].value)
    }

    /// The element that plays these in a loop of `duration` seconds. `opening` is its name and its
    /// first attributes.
    fn element(&self, opening: &str, duration: f64, written: impl Fn(T) -> String) -> String {
        let mut times = String::new();
        let mut values = String::new();
        for frame in &self.frames {
            times += &format!("{:.5};", frame.time / duration);
            values += &format!("{};", written(frame.value));
        }
        // The last value is held to the end of the loop.
        let last = self.last().map(written).unwrap_or_default();
        format!(
            "<{opening} dur=\"{duration:.2}s\" repeatCount=\"indefinite\" keyTimes=\"{times}1\" values=\"{values}{last}\"/>"
        )
    }

    /// Wraps markup in a transform of this `kind`, unless it would always be `identity`.
    pub fn transform(&self, kind: &str, identity: T, duration: f64, inner: &str) -> String
    where
        T: Display,
    {
        let first = self.frames[0].value;
        let animation = if !self.is_constant() {
            let opening = format!("animateTransform attributeName=\"transform\" type=\"{kind}\"");
            self.element(&opening, duration, |value| value.to_string())
        } else if first == identity {
            return inner.into();
        } else {
            String::new()
        };
        format!("<g transform=\"{kind}({first})\">{animation}{inner}</g>")
    }
}

impl Keyframes<bool> {
    /// Wraps markup so that it is shown just while the value is true.
    pub fn display(&self, duration: f64, inner: &str) -> String {
        if self.is_constant() {
            return inner.into();
        }
        let written = |is_shown| String::from(if is_shown { "inline" } else { "none" });
        let opening = "animate attributeName=\"display\" calcMode=\"discrete\"";
        let animation = self.element(opening, duration, written);
        format!("<g display=\"{}\">{animation}{inner}</g>", written(self.frames[0].value))
    }
}
