#include "runtime/server.h"

#include "runtime/gpu/execute.h"
#include "runtime/protocol.h"
#include "support/error.h"

#include <fmt/ranges.h>

#include <poll.h>
#include <thread>
#include <unistd.h>

namespace gs {
namespace {

class Server {
public:
  explicit Server(Channel channel) : channel(std::move(channel)) {}

  void answerOne() {
    try {
      const Package request = receive(channel);
      step.clear();
      send(channel, answer(request));
    } catch (const Error& error) {
      const bool isFault = error.kind == Error::Kind::Internal && !step.empty();
      sendError(error.kind,
                isFault ? fmt::format("while {}, {}", step, error.what()) : error.what());
    } catch (const std::bad_alloc&) {
      sendError(Error::Kind::Unavailable, "the GPU's machine is out of memory");
    }
  }

private:
  void sendError(Error::Kind kind, const std::string& message) {
    send(channel, {{{"error", message}, {"kind", kind}}});
  }

  /// The GPUs of each driver that `device` may belong to.
  GpuList list(std::string_view device) {
    GpuList all;
    for (GpuApi api : {GpuApi::Hip, GpuApi::Cuda}) {
      if (!device.empty() && !device.starts_with(nameOf(api)))
        continue;
      try {
        announce(fmt::format("starting the {} driver", nameOf(api)));
        const std::vector<Gpu>& gpus = drivers.try_emplace(api, api).first->second.gpus();
        all.gpus.insert(all.gpus.end(), gpus.begin(), gpus.end());
      } catch (const Error& error) {
        all.notes.emplace_back(error.what());
      }
    }
    return all;
  }

  /// The GPU that `device` names or, if it is empty, all of them. Throws rather than return none.
  std::vector<Gpu> candidates(const std::string& device) {
    GpuList all = list(device);
    if (all.gpus.empty())
      throw Error(Error::Kind::Unavailable, fmt::format("no GPU: {}", fmt::join(all.notes, "; ")));
    if (device.empty())
      return all.gpus;
    auto named = std::ranges::find(all.gpus, device, &Gpu::device);
    if (named == all.gpus.end())
      throw Error(Error::Kind::Unavailable, fmt::format("there is no {}; the last GPU is {}",
                                                        device, all.gpus.back().device));
    return {*named};
  }

  GpuDriver& select(const Gpu& gpu) {
    for (auto& [api, driver] : drivers)
      for (size_t index = 0; index < driver.gpus().size(); ++index)
        if (driver.gpus()[index].device == gpu.device) {
          announce("opening " + gpu.device);
          driver.select(index);
          return driver;
        }
    internalError("no driver has {}", gpu.device);
  }

  Outcome run(const Package& request, const std::vector<Gpu>& gpus) {
    const std::vector<std::string> archs = architecturesOf(request);
    for (const Gpu& gpu : gpus) {
      auto best = std::ranges::max_element(
          archs, {}, [&](const std::string& arch) { return suitability(gpu, arch); });
      if (best == archs.end() || suitability(gpu, *best) == 0)
        continue;
      announce("making the inputs");
      const Bundle bundle = takeBundle(request, best - archs.begin());
      const GpuDriver& driver = select(gpu);
      auto blas = [&]() -> const Blas& {
        return libraries.try_emplace(gpu.device, driver).first->second;
      };
      return execute(bundle, {driver, gpu, blas, announce, request.json.at("timed")});
    }
    const Gpu& gpu = gpus.front();
    badInput("the kernel is for {}, but {} is a {} ({}); compile it with --arch {}",
             fmt::join(archs, " or "), gpu.device, gpu.arch, gpu.name, gpu.arch);
  }

  Package answer(const Package& request) {
    const std::string kind = request.json.at("request"), device = request.json.at("device");
    if (kind == "list")
      return packGpus(list(device));
    const std::vector<Gpu> gpus = candidates(device);
    if (kind == "find")
      return packGpus({gpus});
    if (kind == "bandwidth")
      return {{{"gb_per_s", measureCopyBandwidth(select(gpus.front()), announce)}}};
    return packOutcome(run(request, gpus), request.json.at("with_result"));
  }

  Channel channel;
  std::string step;
  const Announce announce = [this](const std::string& next) {
    step = next;
    send(channel, {{{"step", step}}});
  };
  std::map<GpuApi, GpuDriver> drivers;
  std::map<std::string, Blas> libraries; ///< by device
};

/// Moves all of `bytes` with read() or write(). The caller has gone if that fails.
template <typename Bytes, typename Transfer>
void transferAll(int descriptor, Bytes bytes, Transfer transfer) {
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t count = transfer(descriptor, bytes.data() + done, bytes.size() - done);
    if (count == 0 || (count < 0 && errno != EINTR))
      std::_Exit(0);
    done += std::max<ssize_t>(count, 0);
  }
}

} // namespace

void serveRunner() {
  // Whatever a driver prints must not land inside a message.
  const int output = dup(STDOUT_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  // A hung kernel must not keep the GPU after the caller has given up, least of all behind ssh.
  std::thread([] {
    pollfd input{STDIN_FILENO, POLLRDHUP};
    while (poll(&input, 1, -1) < 0) {
    }
    std::_Exit(0);
  }).detach();

  Server server({.write = [=](std::string_view bytes) { transferAll(output, bytes, write); },
                 .read = [](std::span<char> bytes) { transferAll(STDIN_FILENO, bytes, read); }});
  for (;;)
    server.answerOne();
}

} // namespace gs
