//! Observations and recording.

mod columns;

mod schema;

mod frame;

mod observation;

mod recording;

use navwise_core::observe::Frame;
use navwise_store::replay::Recorder;

pub(crate) use recording::shutdown;

/// What a world's handle keeps for this subject.
#[derive(Default)]
pub(crate) struct State {
    /// The frame that is being put together. Its buffers serve every frame.
    frame: Frame,
    is_frame_open: bool,
    /// Room for one observation.
    observation: Vec<f32>,
    /// The latest recording, which stays for its status after it has ended.
    recorder: Option<Recorder>,
}

impl State {
    pub(crate) fn new_map(&mut self) {
        self.is_frame_open = false;
    }

    /// Names the map and the mission in the replays from here on.
    pub(crate) fn set_names(&mut self, map: &str, mission: &str) {
        self.recorder.iter_mut().for_each(|recorder| recorder.set_names(map, mission));
    }
}

impl Drop for State {
    fn drop(&mut self) {
        recording::retire(self.recorder.take());
    }
}
