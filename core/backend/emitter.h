#pragma once

#include "support/size.h"

#include <mlir/IR/Builders.h>

namespace gs {

class Emitter;

/// An unsigned integer of a kernel: a constant, or a value that is computed at run time. Arithmetic
/// on it folds what it can and emits the rest.
class Index {
public:
  Index(Emitter& emitter, int64_t constant, int bits = 32);
  Index(Emitter& emitter, mlir::Value value);

  std::optional<int64_t> known() const { return computed ? std::nullopt : std::optional(constant); }
  int bits() const { return width; }
  mlir::Value value() const;
  /// Zero-extended or truncated.
  Index as(int bits) const;
  /// As an i1.
  mlir::Value isBelow(Index limit) const;
  mlir::Value isZero() const;

  friend Index operator+(Index left, Index right);
  friend Index operator-(Index left, Index right);
  friend Index operator*(Index left, Index right);
  friend Index operator/(Index left, Index right);
  friend Index operator%(Index left, Index right);
  friend Index operator&(Index left, Index right);
  friend Index operator^(Index left, Index right);
  friend Index min(Index left, Index right);

  Index operator+(int64_t right) const { return *this + like(right); }
  Index operator-(int64_t right) const { return *this + like(-right); }
  Index operator*(int64_t right) const { return *this * like(right); }
  Index operator/(int64_t right) const { return *this / like(right); }
  Index operator%(int64_t right) const { return *this % like(right); }
  Index operator&(int64_t right) const { return *this & like(right); }
  Index operator^(int64_t right) const { return *this ^ like(right); }
  Index like(int64_t number) const { return {*emitter, number, width}; }

private:
  template <typename Op>
  Index apply(Index right) const;

  Emitter* emitter;
  mlir::Value computed;
  int64_t constant = 0;
  int width;
};

/// A builder for the body of one kernel.
class Emitter : public mlir::ImplicitLocOpBuilder {
public:
  /// Constants go to the start of `entry`, once each.
  Emitter(mlir::Location location, mlir::Block* entry);

  template <typename Op, typename... Args>
  Op make(Args&&... args) {
    return Op::create(static_cast<mlir::OpBuilder&>(*this), getLoc(), std::forward<Args>(args)...);
  }

  Index index(int64_t constant, int bits = 32) { return {*this, constant, bits}; }
  Index index(mlir::Value value) { return {*this, value}; }
  Index size(const Size& size, mlir::ValueRange symbols, int bits = 32);

  mlir::Value constant(mlir::TypedAttr value);
  /// Of a scalar, vector or tensor type.
  mlir::Value splat(mlir::Type type, mlir::TypedAttr scalar);
  mlir::Value integer(mlir::Type type, int64_t value);
  mlir::Value real(mlir::Type type, double value);
  mlir::Value zero(mlir::Type type) { return constant(getZeroAttr(type)); }
  mlir::Value i32(int64_t value) { return integer(getI32Type(), value); }

  /// Between any scalars or vectors of the same size.
  mlir::Value bitcast(mlir::Value value, mlir::Type type);
  /// The conjunction of two conditions, of which either may be absent.
  mlir::Value both(mlir::Value left, mlir::Value right);
  Index select(mlir::Value condition, Index ifTrue, Index ifFalse);
  mlir::Value offsetPointer(mlir::Value pointer, Index bytes);
  /// `result` is null for none.
  mlir::Value intrinsic(llvm::StringRef name, mlir::Type result, mlir::ValueRange arguments = {});

  /// Emits `body` under the condition, or plainly if there is none.
  void when(mlir::Value condition, llvm::function_ref<void()> body);
  /// The value of `body` where the condition holds or is absent, and zero elsewhere.
  mlir::Value orZero(mlir::Value condition, mlir::Type type,
                     llvm::function_ref<mlir::Value()> body);

  using Values = llvm::SmallVector<mlir::Value>;
  /// A counted loop whose `body` takes the counter and the carried values to their next ones.
  Values loop(Index first, Index end, Index step, mlir::ValueRange carried,
              llvm::function_ref<Values(Index, mlir::ValueRange)> body);

private:
  mlir::Block* entry;
  mlir::Operation* lastConstant = nullptr;
  llvm::DenseMap<mlir::Attribute, mlir::Value> constants;
};

/// While it lives, what is emitted has this location.
class EmittingFor {
public:
  EmittingFor(Emitter& emit, mlir::Location location) : emit(emit), outer(emit.getLoc()) {
    emit.setLoc(location);
  }
  ~EmittingFor() { emit.setLoc(outer); }
  EmittingFor(const EmittingFor&) = delete;
  EmittingFor& operator=(const EmittingFor&) = delete;

private:
  Emitter& emit;
  mlir::Location outer;
};

/// A vector of `count` elements, or the element itself for one.
mlir::Type vectorOf(mlir::Type element, int64_t count);
int64_t elementCount(mlir::Type type);
int bitsIn(mlir::Type type);
/// The integer scalar or vector of 32-bit words in which `bits` travel through memory.
mlir::Type wordsOf(mlir::MLIRContext* context, int bits);

} // namespace gs
