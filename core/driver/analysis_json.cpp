#include "driver/analysis_json.h"

#include "driver/analysis_summary.h"
#include "support/text.h"
#include "target/target_json.h"

namespace gs {
namespace {

using Json = nlohmann::ordered_json;

template <typename T>
Json orNull(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

/// An object with room for its fields: an ordered object copies them all whenever it grows.
Json objectWithRoom(size_t fields) {
  Json object = Json::object();
  object.get_ref<Json::object_t&>().reserve(fields);
  return object;
}

/// The architecture's name, unless an earlier setup has taken it.
std::vector<std::string> keysOf(const std::vector<Setup>& setups) {
  std::vector<std::string> keys;
  for (const Setup& setup : setups) {
    const std::string& arch = setup.target.arch->name;
    keys.push_back(std::ranges::count(keys, arch) ? setup.target.device->name : arch);
  }
  return keys;
}

Json toJson(const Recorded& recorded) {
  Json facts = Json::object();
  for (const auto& [key, value] : recorded.facts)
    facts[key] = value;
  return {{"tool", recorded.tool},
          {"arch", recorded.arch},
          {"facts", std::move(facts)},
          {"set", recorded.assignments}};
}

Json toJson(const std::vector<Remark>& remarks, const char* textKey) {
  Json list = Json::array();
  for (const Remark& remark : remarks)
    list.push_back(
        {{"line", remark.place.line}, {textKey, remark.text}, {"damaged", remark.damaged}});
  return list;
}

Json toJson(const FunctionVerdict& verdict) {
  Json json = objectWithRoom(3);
  json["verdict"] = nameOf(verdict.answer);
  json["subgroup_size"] = verdict.subgroupSize;
  json["fix"] = orNull(verdict.fix);
  return json;
}

Json toJson(const Shares& shares, const Target& target) {
  Json verdicts;
  for (size_t i = 0; i < shares.opsByVerdict.size(); ++i)
    verdicts[std::string(nameOf(static_cast<Verdict>(i)))] = {
        {"ops", shares.opsByVerdict[i]},
        {"time_share", shares.timeByVerdict[i]},
        {"flop_share", shares.flopsByVerdict[i]}};
  return {{"device", target.device->name},
          {"estimated_us", shares.microseconds},
          {"verdicts", std::move(verdicts)}};
}

Json cellJson(const Analysis& analysis, size_t op, size_t setup, const Shares& shares) {
  const Op& own = analysis.program->ops[op];
  const std::optional<Plan>& plan = analysis.cells[op][setup].plan;
  Json cell = plan ? toJson(*plan)
                   : Json{{"verdict", nullptr},
                          {"intrinsic", nullptr},
                          {"reason", nullptr},
                          {"fix", nullptr},
                          {"config", nullptr}};
  if (std::optional<Verdict> verdict = verdictOf(analysis, op, setup))
    cell["verdict"] = nameOf(*verdict);
  cell["reason"] = reasonOf(analysis, op, setup);
  cell["time_share"] = orNull(shares.timeByOp[op]);
  if (own.tile)
    cell["config"] = cell["estimate"] = nullptr;
  if (own.fnuzProblem) {
    const Problem& problem = own.problemFor(*analysis.setups[setup].target.arch);
    cell["a"] = nameOf(problem.a.type);
    cell["b"] = nameOf(problem.b.type);
  }
  return cell;
}

/// `arch` settles a log's kind of fp8.
Json opJson(const Op& op, size_t index, const Architecture& arch) {
  const Problem& problem = op.problemFor(arch);
  OpSizes sizes = sizesOf(op);
  Json json = objectWithRoom(24);
  json["op"] = index;
  json["function"] = op.function;
  json["name"] = op.name;
  json["line"] = op.place.line;
  json["kind"] = directionName(problem.kind);
  json["batch"] = orNull(sizes.batch);
  json["m"] = orNull(sizes.m);
  json["n"] = orNull(sizes.n);
  json["k"] = orNull(sizes.k);
  json["a"] = nameOf(problem.a.type);
  json["b"] = nameOf(problem.b.type);
  json["c"] = nameOf(problem.accumulator);
  json["result"] = nameOf(problem.storedType(problem.result));
  json["epilogue"] = problem.epilogue;
  json["calls"] = op.calls;
  if (!op.asLogged.empty())
    json["as_logged"] = op.asLogged;
  if (op.tile)
    json["tile"] = {op.tile->m, op.tile->n, op.tile->k};
  if (op.recorded)
    json["recorded"] = toJson(*op.recorded);
  return json;
}

} // namespace

Json toJson(const Config& config) {
  Json json = objectWithRoom(configKeys().size());
  for (auto& [key, value] : describe(config)) {
    if (value == "true" || value == "false")
      json[key] = value == "true";
    else if (auto count = parseInteger(value); count && key != "promote_operands")
      json[key] = *count;
    else
      json[key] = std::move(value);
  }
  return json;
}

Json toJson(const Plan& plan) {
  Json json = objectWithRoom(12);
  json["verdict"] = nameOf(plan.verdict);
  json["intrinsic"] = plan.config.intrinsic ? toJson(*plan.config.intrinsic) : Json();
  json["reason"] = plan.reason;
  json["fix"] = orNull(plan.fix);
  json["config"] = toJson(plan.config);
  json["padding_waste"] = plan.paddingWaste;
  Json& estimate = json["estimate"] = objectWithRoom(3);
  estimate["time_us"] = plan.estimate.assumesSizes ? Json() : Json(plan.estimate.microseconds);
  estimate["bottleneck"] = plan.estimate.bottleneck;
  estimate["shared_bytes"] = plan.estimate.sharedBytes;
  return json;
}

void writeJson(const Analysis& analysis, const std::function<void(std::string_view)>& write) {
  const Program& program = *analysis.program;
  std::vector<std::string> keys = keysOf(analysis.setups);
  std::vector<Shares> shares = sharesOf(analysis);
  auto byTarget = [&](auto valueFor) {
    Json targets = objectWithRoom(keys.size());
    for (size_t setup = 0; setup < keys.size(); ++setup)
      targets[keys[setup]] = valueFor(setup);
    return targets;
  };

  auto text = [](const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
  };
  auto writeField = [&](std::string_view key, const Json& value) {
    write(fmt::format(",\n \"{}\": {}", key, text(value)));
  };
  auto writeList = [&](std::string_view key, size_t count, auto element) {
    write(fmt::format(",\n \"{}\": [", key));
    for (size_t i = 0; i < count; ++i)
      write((i ? ",\n  " : "\n  ") + text(element(i)));
    write("]");
  };

  write("{\n \"schema\": 1");
  writeList("ops", program.ops.size(), [&](size_t op) {
    Json json = opJson(program.ops[op], op, *analysis.setups.front().target.arch);
    json["targets"] =
        byTarget([&](size_t setup) { return cellJson(analysis, op, setup, shares[setup]); });
    return json;
  });
  writeList("functions", analysis.functions.size(), [&](size_t i) {
    const FunctionAnalysis& function = analysis.functions[i];
    Json json = objectWithRoom(2);
    json["name"] = function.name;
    json["targets"] = byTarget([&](size_t setup) { return toJson(function.verdicts[setup]); });
    return json;
  });
  writeField("skipped", toJson(program.skipped, "reason"));
  writeField("notes", toJson(program.notes, "text"));
  writeField("other_lines", program.otherLines);
  writeField("ranking", rankOps(shares));
  writeField("summary", byTarget([&](size_t setup) {
               return toJson(shares[setup], analysis.setups[setup].target);
             }));
  write("\n}\n");
}

} // namespace gs
