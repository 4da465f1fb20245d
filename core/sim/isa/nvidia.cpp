#include "sim/isa/ptx.h"
#include "sim/ops/arithmetic.h"
#include "support/error.h"
#include "support/text.h"

#include <fmt/ranges.h>

namespace gs::sim {
namespace {

using ptx::Instruction;
using ptx::Operand;

Operand argumentsBetween(const Call& call, size_t first, size_t end) {
  Operand operand;
  for (size_t i = first; i < end; ++i)
    operand.push_back(call[i]);
  return operand;
}

/// Most intrinsics take the operands of their instruction in order.
Instruction plain(std::string opcode, const Call& call) {
  Instruction instruction{std::move(opcode), {}};
  if (call.result.bits)
    instruction.operands.push_back({constant(call.result, 0)});
  for (const Value& argument : call.arguments)
    instruction.operands.push_back({argument});
  return instruction;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  if (size_t at = text.find(from); at != std::string::npos)
    text.replace(at, from.size(), to);
  return text;
}

std::optional<Instruction> tensorCopy(std::string_view name, const Call& call) {
  bool loads = consume(name, "g2s.");
  bool toOwnBlock = loads && consume(name, "cta.");
  if ((!loads && !consume(name, "s2g.")) || !consume(name, "tile.") || name.size() != 2)
    return std::nullopt;
  size_t map = loads ? 2 : 1, end = map + 1 + (name[0] - '0');
  Operand tile = argumentsBetween(call, map, end);
  std::string opcode = fmt::format("cp.async.bulk.tensor.{}", name);
  if (loads && !toOwnBlock && call.immediate(end + 2))
    return Instruction{opcode + ".shared::cluster.global.multicast::cluster",
                       {{call[0]}, tile, {call[1]}, {call[end]}}};
  if (loads)
    return Instruction{opcode + ".shared::cta.global", {{call[0]}, tile, {call[1]}}};
  return Instruction{opcode + ".global.shared::cta", {tile, {call[0]}}};
}

std::optional<Instruction> conversion(std::string_view name, const Call& call) {
  static constexpr std::pair<std::string_view, std::string_view> types[] = {
      {"ff2f16x2.", "f16x2.f32"},
      {"ff2bf16x2.", "bf16x2.f32"},
      {"f2bf16.", "bf16.f32"},
      {"f2f16.", "f16.f32"},
      {"f2tf32.", "tf32.f32"},
      {"ff.to.e4m3x2.", "e4m3x2.f32"},
      {"ff.to.e5m2x2.", "e5m2x2.f32"},
      {"f16x2.to.e4m3x2.", "e4m3x2.f16x2"},
      {"f16x2.to.e5m2x2.", "e5m2x2.f16x2"},
      {"e4m3x2.to.f16x2.", "f16x2.e4m3x2"},
      {"e5m2x2.to.f16x2.", "f16x2.e5m2x2"}};
  for (auto [prefix, suffix] : types)
    if (consume(name, prefix))
      return plain(fmt::format("cvt.{}.{}", name, suffix), call);
  return std::nullopt;
}

/// ex2.approx.ftz.f and the like.
std::optional<Instruction> floatFunction(std::string_view name, const Call& call) {
  if (!call.result.isFloat())
    return std::nullopt;
  std::vector<std::string_view> words = split(name, ".");
  if (isAnyOf(words[0], {"fmin", "fmax", "fabs"}))
    words[0].remove_prefix(1);
  if (!isAnyOf(words[0], {"ex2", "lg2", "rcp", "sqrt", "rsqrt", "sin", "cos", "tanh", "div", "add",
                          "mul", "fma", "min", "max", "abs", "floor", "ceil", "trunc"}))
    return std::nullopt;
  std::ranges::replace(words, "nan", "NaN");
  return plain(fmt::format("{}.{}f{}{}", fmt::join(words, "."),
                           call.result.kind == Type::Kind::BFloat ? "b" : "", call.result.bits,
                           call.result.count > 1 ? "x2" : ""),
               call);
}

std::optional<Instruction> asInstruction(std::string_view name, const Call& call) {
  std::string opcode(name);
  size_t count = call.arguments.size();
  if (consume(name, "cp.async.bulk.tensor."))
    return tensorCopy(name, call);
  if (name.starts_with("cp.async.ca.") || name.starts_with("cp.async.cg.")) {
    Instruction copy = plain(opcode, call);
    int64_t bytes = parseInteger(split(name, ".")[5]).value_or(0);
    copy.operands.insert(copy.operands.begin() + 2, {constant(i32, bytes)});
    return copy;
  }
  if (name.starts_with("stmatrix."))
    return Instruction{opcode, {{call[0]}, argumentsBetween(call, 1, count)}};
  if (name.starts_with("shfl.sync.") || (name.starts_with("vote.") && name.ends_with(".sync"))) {
    // The mask of members comes first here and last in PTX.
    Instruction instruction =
        plain(name.starts_with("vote.") ? "vote.sync" + opcode.substr(4) : opcode, call);
    std::rotate(instruction.operands.begin() + 1, instruction.operands.begin() + 2,
                instruction.operands.end());
    return instruction;
  }
  if (name == "prmt")
    return plain("prmt.b32", call);
  if (name.starts_with("mbarrier.arrive") && !call.result.bits) {
    Instruction arrive = plain(replaced(opcode, "expect.tx", "expect_tx"), call);
    arrive.operands.insert(arrive.operands.begin(), {constant(i64, 0)});
    return name.find(".drop") == name.npos ? std::optional(arrive) : std::nullopt;
  }
  for (std::string_view joined : {"commit_group", "wait_group", "wait_all", "expect_tx", "try_wait",
                                  "test_wait", "arrive_drop"})
    opcode = replaced(opcode, replaced(std::string(joined), "_", "."), joined);
  if (isAnyOf(name.substr(0, name.find('.')),
              {"bar", "barrier", "mbarrier", "cp", "wgmma", "fence", "membar", "elect",
               "activemask", "setmaxnreg", "prefetch", "nanosleep", "griddepcontrol"}))
    return plain(opcode, call);
  if (std::optional<Instruction> instruction = conversion(name, call))
    return instruction;
  return floatFunction(name, call);
}

std::optional<Value> anyCall(Builder& b, const Call& call) {
  std::string_view name = call.name;
  if (consume(name, "__nv_"))
    return mathFunction(b, name.substr(0, name.size() - (call.result.bits == 32)), call);
  if (!consume(name, "llvm.nvvm."))
    return std::nullopt;
  if (consume(name, "read.ptx.sreg."))
    return ptx::specialRegister(b, name);
  if (name.starts_with("mma.") || name.starts_with("ldmatrix.")) {
    Call wrapping = call;
    wrapping.name = replaced(call.name, ".satfinite", "");
    return callFromTable(b, wrapping, wrapping.name != call.name);
  }
  std::optional<Instruction> instruction = asInstruction(name, call);
  std::optional<ptx::Results> results = instruction ? ptx::execute(b, *instruction) : std::nullopt;
  return results ? std::optional(concatenate(*results).as(call.result)) : std::nullopt;
}

} // namespace

const InstructionSet nvidiaInstructions{"nvidia", anyCall, ptx::runAssembly, [](Builder&) {}};

} // namespace gs::sim
