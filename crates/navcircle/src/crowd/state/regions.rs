//! Marked regions, such as swamps, that slow those who cross them.

use crate::crowd::state::check_range;
use crate::crowd::tuning::FOOTING;
use crate::geometry::Segment;
use crate::limits::MAX_POINTS;
use crate::saved::saved_fields;
use crate::{Bounds, Error, MemberOptions, NavMap, Place, Point, Shape};

/// The least share of its speed that a region may leave a member.
const SLOWEST: f64 = 0.01;

/// Names a region of a [`Crowd`](crate::Crowd).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RegionId {
    number: u64,
}

saved_fields!(RegionId { number });

impl RegionId {
    /// The id as a number, to save beside the crowd.
    pub fn to_bits(self) -> u64 {
        self.number
    }

    /// The id that [`to_bits`](Self::to_bits) gave this number for.
    pub fn from_bits(bits: u64) -> Self {
        Self { number: bits }
    }
}

#[derive(Clone, Debug)]
struct Region {
    id: RegionId,
    shape: Shape,
    bounds: Bounds,
    factor: f64,
}

saved_fields!(Region { id, shape, bounds, factor });

#[derive(Clone, Debug, Default)]
pub(crate) struct Regions {
    list: Vec<Region>,
    added: u64,
}

saved_fields!(Regions { list, added });

impl Regions {
    pub fn add(&mut self, shape: Shape, factor: f64) -> Result<RegionId, Error> {
        check_region(&shape, factor)?;
        let id = RegionId { number: self.added };
        self.added = self.added.wrapping_add(1);
        let bounds = Bounds::around(shape.rings().flatten().copied());
        self.list.push(Region { id, shape, bounds, factor });
        Ok(id)
    }

    pub fn remove(&mut self, id: RegionId) -> Result<(), Error> {
        let index =
            self.list.iter().position(|region| region.id == id).ok_or(Error::StaleHandle)?;
        self.list.remove(index);
        Ok(())
    }

    /// The least factor of the regions that any of these lines reaches into.
    pub fn slowest_on(&self, lines: impl Iterator<Item = Segment>) -> f64 {
        if self.list.is_empty() {
            return 1.0;
        }
        let slowest = lines.flat_map(|line| {
            let is_entered = move |region: &&Region| {
                region.bounds.overlaps(&line.bounds())
                    && (encloses(&region.shape, line.from)
                        || edges(&region.shape).any(|edge| edge.crosses(line)))
            };
            self.list.iter().filter(is_entered).map(|region| region.factor)
        });
        slowest.fold(1.0, f64::min)
    }

    pub fn is_sound(&self) -> bool {
        self.list.iter().all(|region| check_region(&region.shape, region.factor).is_ok())
    }
}

fn check_region(shape: &Shape, factor: f64) -> Result<(), Error> {
    check_range("the region's factor", factor, SLOWEST, 1.0)?;
    check_shape("the region's shape", shape)
}

pub(crate) fn check_shape(place: &str, shape: &Shape) -> Result<(), Error> {
    if shape.outer.len() < 3 {
        return Err(Error::invalid(place, "it has fewer than three points"));
    }
    if shape.rings().map(<[Point]>::len).sum::<usize>() > MAX_POINTS {
        return Err(Error::TooLarge { what: "points in the shape", limit: MAX_POINTS });
    }
    for point in shape.rings().flatten() {
        point.checked(place)?;
    }
    Ok(())
}

/// The share of its speed that a member has, remembered for as far as no region's edge comes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pace {
    factor: f64,
    center: Point,
    range_squared: f64,
}

saved_fields!(Pace { factor, center, range_squared });

impl Pace {
    #[inline]
    pub fn at(
        &mut self,
        place @ Place { point: position, .. }: Place,
        options: &MemberOptions,
        regions: &Regions,
        map: &NavMap,
    ) -> f64 {
        if (position - self.center).length_squared() >= self.range_squared {
            *self = Self { factor: 1.0, center: position, range_squared: f64::MAX };
            regions.list.iter().for_each(|region| self.heed(region));
            let (share, range) = map.speed_near(place, FOOTING * options.radius, options.costs);
            self.factor = (self.factor * share).max(SLOWEST);
            self.range_squared = self.range_squared.min(range * range);
        }
        self.factor
    }

    fn heed(&mut self, region: &Region) {
        let to_bounds = region.bounds.distance_squared(self.center);
        if to_bounds > 0.0 {
            self.range_squared = self.range_squared.min(to_bounds);
            return;
        }
        for edge in edges(&region.shape) {
            self.range_squared = self.range_squared.min(edge.distance_squared(self.center));
        }
        if encloses(&region.shape, self.center) {
            self.factor = self.factor.min(region.factor);
        }
    }

    pub fn is_sound(&self) -> bool {
        self.center.is_valid()
            && (self.range_squared == 0.0 || (SLOWEST..=1.0 / SLOWEST).contains(&self.factor))
    }
}

pub(crate) fn edges(shape: &Shape) -> impl Iterator<Item = Segment> + '_ {
    let ends = shape.rings().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    ends.map(|(&from, &to)| Segment::new(from, to))
}

/// Whether the point is in the shape, filled even-odd.
pub(crate) fn encloses(shape: &Shape, point: Point) -> bool {
    let is_crossed = |edge: &Segment| {
        let straddles = (edge.from.y > point.y) != (edge.to.y > point.y);
        straddles && (edge.side(point) > 0.0) == (edge.to.y > edge.from.y)
    };
    edges(shape).filter(is_crossed).count() % 2 == 1
}
