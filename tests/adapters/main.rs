//! The adapters, through their public surface.
