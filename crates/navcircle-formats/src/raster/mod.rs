//! Levels made of pixels: image masks and ROS maps.

mod codecs;
mod mask;
mod picture;
mod png;
#[cfg(feature = "ros")]
mod ros;
#[cfg(feature = "ros")]
mod yaml;

pub(crate) use mask::read_mask;
#[cfg(feature = "ros")]
pub(crate) use ros::read_ros;
