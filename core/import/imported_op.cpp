#include "import/imported_op.h"

namespace gs {

const Problem& Op::problemFor(const Architecture& arch) const {
  return fnuzProblem && arch.multiplies(ElementType::F8E4M3FNUZ) ? *fnuzProblem : problem;
}

Workload Op::workloadFor(const Architecture& arch) const {
  return &problemFor(arch) == &problem ? *workload : *withFnuz(*workload);
}

Settings Op::settingsFrom(Settings user) const {
  if (usesRecorded)
    user = Settings::parse(recorded->assignments).overriddenBy(user);
  if (allowsTf32 && !user.tf32)
    user.tf32 = true;
  return user;
}

} // namespace gs
