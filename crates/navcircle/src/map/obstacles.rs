//! Obstacles that come, move and go on a baked map.

use super::editing::{Wish, obstacle_slot};
use super::{Agent, NavMap, ObstacleId};
use crate::{Error, Obstacle, Place};

impl NavMap {
    /// Puts an obstacle on the map, and repairs the circles that it touches. It may overlap the
    /// walls and other obstacles. Answers stay exact, and those near it are slower until the map is
    /// [refreshed](Self::refresh).
    ///
    /// ```
    /// # use navcircle::{Level, NavMap, Shape};
    /// # let level = Level::new().floor(Shape::rectangle([0.0, 0.0], [20.0, 10.0]));
    /// let mut map = NavMap::bake(&level)?;
    /// let tower = map.add_obstacle(Shape::rectangle([9.0, 0.0], [11.0, 9.0]))?;
    /// assert!(!map.connects([2.0, 5.0], [18.0, 5.0], 0.6));
    /// map.remove_obstacle(tower)?;
    /// assert!(map.connects([2.0, 5.0], [18.0, 5.0], 0.6));
    /// # Ok::<(), navcircle::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the obstacle is not valid, or would leave no floor. The map is then as it was.
    pub fn add_obstacle(&mut self, obstacle: impl Into<Obstacle>) -> Result<ObstacleId, Error> {
        self.add_obstacle_on(0, obstacle)
    }

    /// [`add_obstacle`](Self::add_obstacle) on a storey. It blocks only there, and shuts as much of
    /// a join as it covers.
    ///
    /// # Errors
    ///
    /// Also if there is no such storey.
    pub fn add_obstacle_on(
        &mut self,
        storey: usize,
        obstacle: impl Into<Obstacle>,
    ) -> Result<ObstacleId, Error> {
        let obstacle = obstacle.into();
        self.put(storey, self.handles.first_free(), &obstacle)?;
        Ok(self.handles.add(obstacle, storey, self.revision()))
    }

    /// Moves or reshapes an obstacle, on its storey.
    ///
    /// # Errors
    ///
    /// As for [`add_obstacle`](Self::add_obstacle), and if the handle is stale.
    pub fn replace_obstacle(
        &mut self,
        id: ObstacleId,
        obstacle: impl Into<Obstacle>,
    ) -> Result<(), Error> {
        let obstacle = obstacle.into();
        self.handles.get_mut(id)?;
        self.put(self.handles.storey(id), id.place(), &obstacle)?;
        *self.handles.get_mut(id)? = obstacle;
        Ok(())
    }

    /// Takes an obstacle off the map.
    ///
    /// # Errors
    ///
    /// If the handle is stale.
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> Result<Obstacle, Error> {
        self.handles.get_mut(id)?;
        self.apply(self.handles.storey(id), Wish::Slot(obstacle_slot(id.place()), None))?;
        self.handles.remove(id)
    }

    /// The obstacles that have been added.
    pub fn obstacles(&self) -> impl Iterator<Item = (ObstacleId, &Obstacle)> {
        self.handles.iter()
    }

    /// The storey of an obstacle that has been added. None if the handle is stale.
    pub fn storey_of(&self, id: ObstacleId) -> Option<usize> {
        self.handles.has(id).then(|| self.handles.storey(id))
    }

    /// Whether the agent could not get from one point to the other with this obstacle added. The
    /// map is left exactly as it was, prepared radii and all.
    ///
    /// # Errors
    ///
    /// If the obstacle, a point or the radius is not valid.
    pub fn would_block(
        &mut self,
        obstacle: impl Into<Obstacle>,
        from: impl Into<Place>,
        to: impl Into<Place>,
        agent: impl Into<Agent>,
    ) -> Result<bool, Error> {
        self.would_block_on(0, obstacle, from, to, agent)
    }

    /// [`would_block`](Self::would_block), with the obstacle on a storey.
    ///
    /// # Errors
    ///
    /// Also if there is no such storey.
    pub fn would_block_on(
        &mut self,
        storey: usize,
        obstacle: impl Into<Obstacle>,
        from: impl Into<Place>,
        to: impl Into<Place>,
        agent: impl Into<Agent>,
    ) -> Result<bool, Error> {
        let (obstacle, agent) = (obstacle.into(), agent.into().checked()?);
        let ends = [
            self.checked_place(from.into(), "the start")?,
            self.checked_place(to.into(), "the goal")?,
        ];
        obstacle.check("the obstacle")?;
        let wish = Wish::Slot(obstacle_slot(self.handles.first_free()), Some(&obstacle));
        let layer = self.layer_for(agent);
        let (mut scene, mut axis) = (layer.scene.clone(), layer.axis.clone());
        let connects =
            match scene.edit(&mut axis, &wish.on(self.checked_storey(storey)?, self.frame)) {
                Ok(_) => Ok(super::reach::floods_to(&axis, self.frame, &self.jumps, ends, agent)),
                // It takes another grid, which only a whole map can move to.
                Err(Error::Unsound(_)) => {
                    let mut trial = self.clone();
                    trial.apply(storey, wish).map(|()| trial.connects(ends[0], ends[1], agent))
                }
                Err(error) => Err(error),
            };
        if connects == Err(Error::NoFloor) { Ok(true) } else { Ok(!connects?) }
    }

    fn put(&mut self, storey: usize, place: u32, obstacle: &Obstacle) -> Result<(), Error> {
        obstacle.check("the obstacle")?;
        self.apply(storey, Wish::Slot(obstacle_slot(place), Some(obstacle)))
    }
}
