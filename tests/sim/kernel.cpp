#include "kernel.h"

namespace gs::test {

std::string Kernel::text() const {
  const std::string& vendor = findTarget(arch).arch->vendor;
  std::string head = R"(
declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func i64 @_Z12get_group_idj(i32)
define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {} {{
entry:
  %tid64 = call spir_func i64 @_Z12get_local_idj(i32 0)
  %group64 = call spir_func i64 @_Z12get_group_idj(i32 0)
  %tid = trunc i64 %tid64 to i32
  %group = trunc i64 %group64 to i32)";
  if (vendor == "amd")
    head = R"(
define amdgpu_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {} {{
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x())";
  if (vendor == "nvidia")
    head = R"(
define ptx_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {} {{
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %group = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x())";
  return "@smem = internal addrspace(3) global [4096 x i8] poison, align 1024" +
         fmt::format(fmt::runtime(head), attributes) + R"(
  %src = getelementptr i32, ptr addrspace(1) %in, i32 %tid
  %dst = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %mine = getelementptr i32, ptr addrspace(3) @smem, i32 %tid
)" + body +
         "\n  ret void\n}\n" + declarations;
}

sim::Launch Kernel::launch() {
  if (!threads)
    threads = findTarget(arch).arch->subgroupSizes.front();
  return {
      .grid = {workgroups, 1, 1},
      .block = {threads, 1, 1},
      .arguments = {std::as_writable_bytes(std::span(in)), std::as_writable_bytes(std::span(out))}};
}

sim::Result Kernel::run() {
  return sim::Simulator(text(), *findTarget(arch).arch).launch(launch());
}

std::vector<uint32_t> Kernel::results() {
  EXPECT_THAT(run().findings, testing::IsEmpty());
  return {out.begin(), out.begin() + threads};
}

std::string Kernel::refusal() {
  try {
    run();
  } catch (const Error& error) {
    EXPECT_EQ(error.kind, Error::Kind::BadInput);
    return fmt::format("line {}: {}", error.place.line, error.what());
  }
  return "accepted";
}

std::vector<uint32_t> evaluate(const std::string& arch, const std::string& body) {
  return Kernel{arch, body + "\n  store i32 %r, ptr addrspace(1) %dst"}.results();
}

std::vector<uint32_t> tabulate(int count, const std::function<uint32_t(uint32_t)>& function) {
  std::vector<uint32_t> values;
  for (int i = 0; i < count; ++i)
    values.push_back(function(i));
  return values;
}

} // namespace gs::test
