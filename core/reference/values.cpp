#include "reference/values.h"

#include "import/locations.h"

#include <mlir/IR/TypeUtilities.h>

namespace gs::reference {

Values Values::repeated(size_t count) const {
  auto repeat = [&]<typename T>(const std::vector<T>& all) {
    return all.empty() ? all : std::vector<T>(count, all.front());
  };
  return {repeat(reals), repeat(integers), repeat(errors)};
}

void Values::place(const Values& part, std::span<const size_t> places, size_t count) {
  auto scatter = [&](const auto& from, auto& to) {
    if (!from.empty())
      to.resize(count);
    for (size_t i = 0; i < from.size(); ++i)
      to[places[i]] = from[i];
  };
  scatter(part.reals, reals);
  scatter(part.integers, integers);
  scatter(part.errors, errors);
}

ElementType storageType(mlir::Type type) {
  type = mlir::getElementTypeOrSelf(type);
  if (type.isIndex())
    return ElementType::I64;
  std::string name;
  llvm::raw_string_ostream(name) << type;
  if (auto found = findElementType(name))
    return *found;
  badInput("it has values of type {}", name);
}

Error evaluationError(mlir::Operation* op, std::string_view why) {
  return {Error::Kind::BadInput,
          fmt::format("cannot evaluate {}: {}", op->getName().getStringRef().str(), why),
          placeOf(op->getLoc())};
}

} // namespace gs::reference
