// Guards cross a tile map, while a crate drops into the nearer of its two passages.
#include <navcircle.h>

#include <algorithm>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

// Errors become exceptions. Finding no path is not one.
NavcStatus check(NavcStatus status) {
  if (status < NAVC_STATUS_OK) throw std::runtime_error(navc_last_message());
  return status;
}

// Calls a function that makes a handle, and owns the result.
template <class T, class Make, class... Arguments>
auto own(void (*free)(T *), Make make, Arguments... arguments) {
  T *handle;
  check(make(arguments..., &handle));
  return std::unique_ptr<T, void (*)(T *)>(handle, free);
}

int main() {
  const std::string tiles =
      "............"
      ".....##....."
      ".....##....."
      ".....##....."
      "............";
  std::vector<uint8_t> cells;
  for (char tile : tiles) cells.push_back(tile == '.');
  const NavcGrid grid{sizeof grid, cells.data(), 12, 5};

  auto level = own(navc_level_free, navc_level_new);
  check(navc_level_add_grid(level.get(), &grid));
  auto map = own(navc_map_free, navc_map_bake, level.get());
  auto crowd = own(navc_crowd_free, navc_crowd_new, nullptr);

  const NavcMemberOptions guard{sizeof guard, 0.3, 2.0};
  NavcGoal goal{sizeof goal, NAVC_GOAL_KIND_GO};
  goal.place = {10, 1};
  std::vector<NavcMember> guards(4);
  uint64_t id;
  for (size_t row = 0; row < guards.size(); row++)
    check(navc_crowd_add(crowd.get(), map.get(), {1, 0.5 + row}, &guard, &goal, &id));

  const NavcPoint middle{6, 0.5};
  const NavcShape crate{NAVC_SHAPE_KIND_DISC, &middle, 1, 0.6};
  auto has_arrived = [](const NavcMember &it) { return it.state == NAVC_MEMBER_STATE_ARRIVED; };
  for (int frame = 0; frame < 1800; frame++) {
    if (frame == 60) check(navc_map_add_obstacle(map.get(), 0, &crate, &id));
    check(navc_crowd_step(crowd.get(), map.get(), 1.0 / 60));
    size_t count;
    check(navc_crowd_members(crowd.get(), guards.data(), guards.size(), &count));
    if (std::all_of(guards.begin(), guards.end(), has_arrived)) {
      std::cout << "All have arrived after " << frame / 60.0 << " seconds.\n";
      return 0;
    }
  }
  return 1;
}
