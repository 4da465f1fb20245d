#pragma once

#include "sim/engine/simd.h"
#include "sim/engine/subgroup.h"
#include "sim/ops/value.h"

#include <type_traits>

namespace gs::sim {

using Rows = std::vector<Row>;
using Label = uint32_t;

/// Appends ops to a program.
class Builder {
public:
  Builder(const Architecture& arch, Program& program) : arch(arch), program(program) {}

  const Architecture& arch;
  Program& program;
  int line = 0;
  /// While set, ops with effects run only in the lanes where this i1 is true.
  std::optional<Value> predicate;
  /// A mode of the chip: finite numbers too large for f16 or fp8 become the largest one.
  bool clampsOverflow = false;

  Value preset(Preset::Kind kind, uint32_t value = 0);
  Value laneId();
  /// A value in new rows, for an op to fill.
  Value fresh(Type type);
  /// The rows that hold a value, packing it if need be. The last is zero-extended.
  Rows rowsOf(const Value& value);
  /// The rows of a fresh value.
  static Rows rowsOfFresh(const Value& value);

  /// An op with effects. `action` is called with the subgroup, whose in() counts through the rows
  /// of `inputs` and whose out() through those of the result.
  template <typename Action>
  Value emit(Type result, const std::vector<Value>& inputs, Action action,
             Op::Use use = Op::Use::Reads) {
    if constexpr (std::is_empty_v<Action>)
      return emitOp(result, inputs, [](Subgroup& s, const void*) { Action{}(s); }, nullptr, use);
    else
      return emitOp(
          result, inputs,
          [](Subgroup& s, const void* state) { (*static_cast<const Action*>(state))(s); },
          keep(std::move(action)), use);
  }
  template <typename Action>
  void emit(const std::vector<Value>& inputs, Action action) {
    emit(Type{}, inputs, std::move(action));
  }

  /// A pure function of each lane's values, element by element; scalars stand for every element.
  /// Its parameters and result are 32- or 64-bit numbers, to which elements are zero-extended.
  template <typename Function, typename... Values>
  Value map(Type result, Function function, const Values&... operands) {
    return mapWith(result, function, &Function::operator(), {operands...});
  }

  using Handler = void (*)(Subgroup&, const void*);
  /// The same for a hand-written loop over the lanes.
  Value mapElements(Type result, Handler handler, const void* state,
                    std::initializer_list<Value> operands, std::span<const int> operandBytes,
                    int resultBytes);

  /// Copies all at once, as the phis of a block do. Targets are fresh values.
  void move(std::span<const Value> targets, std::span<const Value> sources);

  Label newLabel();
  /// Starts a block.
  void place(Label label);
  void jump(Label label);
  void branch(const Value& condition, Label ifTrue, Label ifFalse);
  /// Ends a loop, once all its lanes have come round.
  void repeat(Label head);
  void finish();

  /// Makes `state` live as long as the program.
  template <typename T>
  const T* keep(T state) {
    const T* kept = new T(std::move(state));
    keepErased(kept, [](const void* p) { delete static_cast<const T*>(p); });
    return kept;
  }

  /// The same for a state that all ops with this key share.
  template <typename Make>
  auto* keepOnce(const std::string& key, Make make) {
    const void*& state = sharedStates[key];
    if (!state)
      state = keep(make());
    return static_cast<const decltype(make())*>(state);
  }

private:
  template <typename T>
  GS_INLINE static T fromWords(const uint32_t* low, const uint32_t* high, int lane) {
    if constexpr (sizeof(T) == 8)
      return std::bit_cast<T>(low[lane] | uint64_t{high[lane]} << 32);
    else
      return std::bit_cast<T>(low[lane]);
  }

  template <typename Result, typename... Parameters, typename Function, size_t... index>
  GS_INLINE static void mapLanes(Function function, const uint32_t* const (&in)[][2],
                                 uint32_t* __restrict low, uint32_t* __restrict high, int lanes,
                                 std::index_sequence<index...>) {
#pragma clang loop interleave(disable) unroll(disable)
    for (int lane = 0; lane < lanes; ++lane) {
      Result result = function(fromWords<Parameters>(in[index][0], in[index][1], lane)...);
      if constexpr (std::is_same_v<Result, bool>) {
        low[lane] = result;
      } else if constexpr (sizeof(Result) == 8) {
        low[lane] = std::bit_cast<uint64_t>(result);
        high[lane] = std::bit_cast<uint64_t>(result) >> 32;
      } else {
        low[lane] = std::bit_cast<uint32_t>(result);
      }
    }
  }

  template <typename Function, typename Result, typename... Parameters>
  Value mapWith(Type result, Function function, Result (Function::*)(Parameters...) const,
                std::initializer_list<Value> operands) {
    static constexpr std::array<int, sizeof...(Parameters)> sizes{sizeof(Parameters)...};
    Handler handler = [](Subgroup& s, const void* state) {
      const uint32_t* in[sizes.size()][2];
      for (size_t i = 0, word = 0; i < sizes.size(); word += sizes[i++] / 4) {
        in[i][0] = s.in(word);
        in[i][1] = s.in(word + sizes[i] / 8);
      }
      mapLanes<Result, Parameters...>(*static_cast<const Function*>(state), in, s.out(0),
                                      sizeof(Result) == 8 ? s.out(1) : nullptr, s.lanes,
                                      std::index_sequence_for<Parameters...>());
    };
    const Function* state = nullptr;
    if constexpr (std::is_empty_v<Function>) {
      static constexpr Function stateless;
      state = &stateless;
    } else {
      state = keep(function);
    }
    return mapElements(result, handler, state, operands, sizes, sizeof(Result));
  }

  Value emitOp(Type result, const std::vector<Value>& inputs, Handler handler, const void* state,
               Op::Use use);
  Op& append(Handler handler, const void* state, std::span<const Row> outputs,
             std::span<const Row> inputs);
  void keepErased(const void* state, void (*destroy)(const void*));
  Row newRow(int usedBytes);
  Row pack(const std::array<Byte, 4>& word);

  std::vector<uint8_t> usedBytes; ///< per row; those above are zero
  std::map<std::pair<Preset::Kind, uint32_t>, Row> presets;
  std::map<std::array<Byte, 4>, Row> packed;                          ///< in the current block
  std::map<std::tuple<uintptr_t, const void*, Rows>, Value> computed; ///< likewise
  std::vector<LoopRange> loops;
  std::map<std::string, const void*> sharedStates;
};

} // namespace gs::sim
