#include "runtime/protocol.h"

#include "support/error.h"

namespace gs {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view marker = "\ngemmscope-message\n";
constexpr uint64_t protocolVersion = 1;

void writeNumber(const Channel& channel, uint64_t number) {
  channel.write({reinterpret_cast<const char*>(&number), sizeof number});
}

uint64_t readNumber(const Channel& channel) {
  uint64_t number = 0;
  channel.read({reinterpret_cast<char*>(&number), sizeof number});
  return number;
}

void writeBytes(const Channel& channel, std::string_view bytes) {
  writeNumber(channel, bytes.size());
  channel.write(bytes);
}

std::string readBytes(const Channel& channel) {
  std::string bytes(readNumber(channel), '\0');
  channel.read(bytes);
  return bytes;
}

Gpu gpuFrom(const Json& json) {
  return {json.at("device"), json.at("name"), json.at("arch"), json.at("memory_bytes")};
}

Timing timingFrom(const Json& json) {
  return {json.at("median_us"),
          json.at("low_us"),
          json.at("high_us"),
          json.at("samples"),
          json.at("launches_per_sample"),
          json.at("rotated_bytes")};
}

Json comparisonJson(const Comparison& it) {
  Json worst = Json::array();
  for (const Deviation& one : it.worst)
    worst.push_back(
        {one.coordinates, one.actual, one.expected, one.tolerance, one.ratio, one.unwritten});
  return {it.checked, it.wrong, it.unwritten, it.nonFinite, it.maxError, it.maxTolerance, worst};
}

Comparison comparisonFrom(const Json& it) {
  Comparison comparison{it.at(0), it.at(1), it.at(2), it.at(3), it.at(4), it.at(5)};
  for (const Json& one : it.at(6))
    comparison.worst.push_back(
        {one.at(0).get<Shape>(), one.at(1), one.at(2), one.at(3), one.at(4), one.at(5)});
  return comparison;
}

} // namespace

void send(const Channel& channel, const Package& message) {
  // CBOR, unlike JSON text, carries infinities and NaNs.
  std::string object;
  Json::to_cbor(message.json, object);
  channel.write(marker);
  writeNumber(channel, protocolVersion);
  writeBytes(channel, object);
  writeNumber(channel, message.files.size());
  for (const auto& [name, bytes] : message.files) {
    writeBytes(channel, name);
    writeBytes(channel, bytes);
  }
}

Package receive(const Channel& channel) {
  std::string window(marker.size(), '\0');
  channel.read(window);
  while (window != marker) {
    std::shift_left(window.begin(), window.end(), 1);
    channel.read({&window.back(), 1});
  }
  if (readNumber(channel) != protocolVersion)
    throw Error(Error::Kind::Unavailable,
                "gemmscope-run is of another version of gemmscope; replace it with this one's");
  Package message{Json::from_cbor(readBytes(channel))};
  for (uint64_t count = readNumber(channel); count > 0; --count) {
    const std::string name = readBytes(channel);
    message.files[name] = readBytes(channel);
  }
  return message;
}

Package packGpus(const GpuList& list) {
  Package message{{{"gpus", Json::array()}, {"notes", list.notes}}};
  for (const Gpu& gpu : list.gpus)
    message.json["gpus"].push_back(toJson(gpu));
  return message;
}

GpuList unpackGpus(const Package& message) {
  GpuList list{.notes = message.json.at("notes")};
  for (const Json& gpu : message.json.at("gpus"))
    list.gpus.push_back(gpuFrom(gpu));
  return list;
}

Package packOutcome(const Outcome& outcome, bool withResult) {
  Package message{{{"gpu", toJson(outcome.gpu)},
                   {"stray", outcome.strayWrites},
                   {"flops", outcome.flops},
                   {"bytes", outcome.bytes},
                   {"notes", outcome.notes}}};
  if (outcome.comparison)
    message.json["comparison"] = comparisonJson(*outcome.comparison);
  if (outcome.timing)
    message.json["timing"] = toJson(*outcome.timing);
  if (outcome.library)
    message.json["library"] = toJson(*outcome.library);
  if (withResult) {
    const Strided& layout = outcome.result.layout();
    message.json["result"] = {nameOf(outcome.result.type()), layout.shape, layout.strides,
                              layout.offset};
    message.files["result"] = patternOf(outcome.result);
  }
  return message;
}

Outcome unpackOutcome(const Package& message) {
  const Json& json = message.json;
  Outcome outcome{.gpu = gpuFrom(json.at("gpu")),
                  .strayWrites = json.at("stray"),
                  .flops = json.at("flops"),
                  .bytes = json.at("bytes"),
                  .notes = json.at("notes")};
  if (json.contains("comparison"))
    outcome.comparison = comparisonFrom(json["comparison"]);
  if (json.contains("timing"))
    outcome.timing = timingFrom(json["timing"]);
  if (json.contains("library")) {
    const Json& library = json["library"];
    outcome.library = {library.at("name"), timingFrom(library.at("timing")), library.at("whole")};
  }
  if (json.contains("result")) {
    const Json& result = json["result"];
    outcome.result =
        Tensor(parseElementType(result.at(0).get<std::string>()),
               Strided{result.at(1).get<Shape>(), result.at(2).get<Shape>(), result.at(3)});
    fillWithPattern(outcome.result, message.files.at("result"));
  }
  return outcome;
}

} // namespace gs
