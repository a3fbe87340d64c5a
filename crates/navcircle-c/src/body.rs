//! Paths for long bodies and vehicles, and driving.

use navcircle::{Agent, Body, BodyPath, Driver, Pose, Status, Vehicle};

use crate::arguments::{Guarded, list, set};
use crate::map::NavcMap;
use crate::outcome::{Outcome, call};
use crate::path::{NavcPath, fill};
use crate::shape::{NavcPlace, NavcPoint};
use crate::walker::NavcWalkerInfo;

/// A way for a snake or a bus on which no link touches a wall.
pub struct NavcBodyPath(Guarded<BodyPath>);

/// A walker for a vehicle: it knows where the trailers are, and plans again from how they stand.
pub struct NavcDriver(Guarded<Driver>);

/// A body of rigid links.
#[repr(C)]
pub struct NavcBody {
    pub size: usize,
    /// How far it reaches to either side of its links.
    pub half_width: f64,
    /// The length of each link, from head to tail.
    pub links: *const f64,
    pub link_count: usize,
    /// The greatest angle between two neighboring links. By default there is no limit.
    pub hinge_limit: f64,
    /// The keys to doors that it holds.
    pub keys: u64,
}

/// A car, or a lorry with trailers.
#[repr(C)]
pub struct NavcVehicle {
    pub size: usize,
    /// The radius of its disc, or its half-width.
    pub radius: f64,
    /// That of its tightest arc. It must be set.
    pub turning_radius: f64,
    /// Gives it a reverse gear, in which each unit of length counts this many times.
    pub reverse_cost: f64,
    /// The length from its nose to its rear axle, and then that of each trailer. None for a disc.
    pub links: *const f64,
    pub link_count: usize,
    /// How far a trailer may swing. By default, a quarter turn.
    pub hinge_limit: f64,
    /// The keys to doors that it holds.
    pub keys: u64,
}

/// Where a vehicle's rear axle is, and the way it faces.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NavcPose {
    pub place: NavcPlace,
    /// Of any length. With zero, any heading will do.
    pub heading: NavcPoint,
}

impl NavcPose {
    fn checked(self) -> Outcome<Pose> {
        let place = self.place.checked()?;
        Ok(set(self.heading).map_or(place.into(), |heading| Pose::new(place, heading)))
    }
}

impl NavcBody {
    unsafe fn checked(&self) -> Outcome<Body> {
        let links = array!(self.links, self.link_count).iter().copied();
        let body = Body::new(links, self.half_width)?.with_keys(self.keys);
        Ok(set(self.hinge_limit).into_iter().try_fold(body, Body::with_hinge_limit)?)
    }
}

impl NavcVehicle {
    unsafe fn checked(&self) -> Outcome<Vehicle> {
        let vehicle =
            Vehicle::new(Agent::new(self.radius).with_keys(self.keys), self.turning_radius)?
                .with_links(array!(self.links, self.link_count).iter().copied())?;
        let vehicle =
            set(self.reverse_cost).into_iter().try_fold(vehicle, Vehicle::with_reverse)?;
        Ok(set(self.hinge_limit).into_iter().try_fold(vehicle, Vehicle::with_hinge_limit)?)
    }
}

/// Lays a body out on free floor behind `from`, and finds a way for all of it. If there is none,
/// the status is above zero and `path` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_body_path(
    map: Option<&NavcMap>,
    from: NavcPlace,
    to: NavcPlace,
    body: *const NavcBody,
    path: *mut *mut NavcBodyPath,
) -> Status {
    call(|| {
        make!(
            path,
            NavcBodyPath,
            read!(map).body_path(from.checked()?, to.checked()?, &options!(body).checked()?)?
        )
    })
}

/// Frees a body's path.
#[unsafe(no_mangle)]
pub extern "C" fn navc_body_path_free(path: Option<Box<NavcBodyPath>>) {
    drop(path);
}

/// Copies the path of the head.
#[unsafe(no_mangle)]
pub extern "C" fn navc_body_path_head(
    path: Option<&NavcBodyPath>,
    head: Option<&NavcPath>,
) -> Status {
    fill(head, || Ok(read!(path).head().clone()))
}

/// The ends of the links, head first, when the head has gone `distance`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_body_path_joints_at(
    path: Option<&NavcBodyPath>,
    distance: f64,
    items: *mut NavcPoint,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| list(read!(path).joints_at(distance), items, capacity, count))
}

/// Finds lines and arcs for a vehicle's rear axle, with its trailers straight at the start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_map_vehicle_path(
    map: Option<&NavcMap>,
    from: NavcPose,
    to: NavcPose,
    vehicle: *const NavcVehicle,
    path: Option<&NavcPath>,
) -> Status {
    fill(path, || {
        Ok(read!(map).vehicle_path(
            from.checked()?,
            to.checked()?,
            &options!(vehicle).checked()?,
        )?)
    })
}

/// Stands straight, with nowhere to go yet. The pose needs a heading.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_driver_new(
    vehicle: *const NavcVehicle,
    pose: NavcPose,
    speed: f64,
    driver: *mut *mut NavcDriver,
) -> Status {
    call(|| {
        make!(
            driver,
            NavcDriver,
            Driver::new(options!(vehicle).checked()?, pose.place.checked()?, pose.heading, speed)?
        )
    })
}

/// Frees a driver.
#[unsafe(no_mangle)]
pub extern "C" fn navc_driver_free(driver: Option<Box<NavcDriver>>) {
    drop(driver);
}

/// Keeps it on a way to the goal: call it each frame before it advances. A status above zero says
/// why it has to stand still.
#[unsafe(no_mangle)]
pub extern "C" fn navc_driver_replan(
    driver: Option<&NavcDriver>,
    map: Option<&NavcMap>,
    goal: NavcPose,
) -> Status {
    call(|| Ok(change!(driver).replan(&*read!(map), goal.checked()?)?))
}

/// Drives on. The position is that of the rear axle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_driver_advance(
    driver: Option<&NavcDriver>,
    seconds: f64,
    position: *mut NavcPoint,
) -> Status {
    call(|| give!(position, change!(driver).advance(seconds).into()))
}

/// Changes the speed. Zero pauses.
#[unsafe(no_mangle)]
pub extern "C" fn navc_driver_set_speed(driver: Option<&NavcDriver>, speed: f64) -> Status {
    call(|| Ok(change!(driver).set_speed(speed)?))
}

/// Tells how a driver stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_driver_info(
    driver: Option<&NavcDriver>,
    info: *mut NavcWalkerInfo,
) -> Status {
    call(|| {
        let driver = read!(driver);
        give!(info, NavcWalkerInfo { heading: driver.heading().into(), ..driver.walker().into() })
    })
}

/// The nose, the rear axle, and the axle of each trailer. A disc has one: its center.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navc_driver_joints(
    driver: Option<&NavcDriver>,
    items: *mut NavcPoint,
    capacity: usize,
    count: *mut usize,
) -> Status {
    call(|| list(read!(driver).joints().iter().copied(), items, capacity, count))
}

/// Copies the path that it is on.
#[unsafe(no_mangle)]
pub extern "C" fn navc_driver_path(driver: Option<&NavcDriver>, path: Option<&NavcPath>) -> Status {
    fill(path, || Ok(read!(driver).walker().path().clone()))
}
