mod arrival;
mod following;
