#include "backend/amd/code_object.h"

#include "backend/tools.h"
#include "support/error.h"

#include <lld/Common/Driver.h>
#include <llvm/BinaryFormat/MsgPackDocument.h>
#include <llvm/MC/MCAsmBackend.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCCodeEmitter.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCObjectFileInfo.h>
#include <llvm/MC/MCObjectWriter.h>
#include <llvm/MC/MCParser/MCAsmParser.h>
#include <llvm/MC/MCParser/MCTargetAsmParser.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCStreamer.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Object/ELF.h>
#include <llvm/Support/SourceMgr.h>

#include <future>
#include <mutex>

LLD_HAS_DRIVER(elf)

using namespace llvm;

namespace gs::amd {
namespace {

std::string assemble(const std::string& assembly, const std::string& processor,
                     const std::string& features) {
  Triple target(triple);
  std::string errors;
  const llvm::Target& mc = *TargetRegistry::lookupTarget(target, errors);
  SourceMgr sources;
  sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(assembly), SMLoc());
  MCTargetOptions options;
  std::unique_ptr<MCRegisterInfo> registers(mc.createMCRegInfo(target));
  std::unique_ptr<MCAsmInfo> syntax(mc.createMCAsmInfo(*registers, target, options));
  std::unique_ptr<MCSubtargetInfo> chip(mc.createMCSubtargetInfo(target, processor, features));
  std::unique_ptr<MCInstrInfo> instructions(mc.createMCInstrInfo());
  MCContext context(target, syntax.get(), registers.get(), chip.get(), &sources, &options);
  std::unique_ptr<MCObjectFileInfo> sections(mc.createMCObjectFileInfo(context, true));
  context.setObjectFileInfo(sections.get());

  SmallString<0> object;
  raw_svector_ostream stream(object);
  std::unique_ptr<MCAsmBackend> backend(mc.createMCAsmBackend(*chip, *registers, options));
  std::unique_ptr<MCObjectWriter> writer = backend->createObjectWriter(stream);
  std::unique_ptr<MCStreamer> streamer(mc.createMCObjectStreamer(
      target, context, std::move(backend), std::move(writer),
      std::unique_ptr<MCCodeEmitter>(mc.createMCCodeEmitter(*instructions, context)), *chip));
  std::unique_ptr<MCAsmParser> parser(createMCAsmParser(sources, context, *streamer, *syntax));
  std::unique_ptr<MCTargetAsmParser> targetParser(
      mc.createMCAsmParser(*chip, *parser, *instructions, options));
  parser->setTargetParser(*targetParser);
  if (parser->Run(false))
    internalError("LLVM cannot assemble its own output for {}", processor);
  return std::string(object);
}

std::string link(const std::string& object) {
  TemporaryFolder folder;
  std::string input = toolInput(folder, "kernel.o", object), output = folder / "kernel.hsaco";
  std::string messages;
  raw_string_ostream log(messages);
  auto run = [&] {
    return lld::lldMain(
        {"ld.lld", "--threads=1", "-shared", "--no-undefined", input.c_str(), "-o", output.c_str()},
        log, log, {{lld::Gnu, &lld::elf::link}});
  };
  // lld keeps its state in globals, and frees its symbols only when the thread ends.
  static std::mutex mutex;
  std::scoped_lock lock(mutex);
  if (std::async(std::launch::async, run).get().retCode != 0)
    internalError("lld failed: {}", messages);
  return readFile(output);
}

std::vector<MachineCode::Kernel> readKernels(const std::string& hsaco) {
  auto elf = cantFail(object::ELF64LEFile::create(hsaco));
  msgpack::Document metadata;
  for (const auto& section : cantFail(elf.sections())) {
    if (section.sh_type != ELF::SHT_NOTE)
      continue;
    llvm::Error error = llvm::Error::success();
    for (const auto& note : elf.notes(section, error))
      if (note.getType() == ELF::NT_AMDGPU_METADATA)
        metadata.readFromBlob(note.getDescAsStringRef(section.sh_addralign), false);
    cantFail(std::move(error));
  }
  std::vector<MachineCode::Kernel> kernels;
  for (msgpack::DocNode& node : metadata.getRoot().getMap()["amdhsa.kernels"].getArray()) {
    msgpack::MapDocNode& kernel = node.getMap();
    auto number = [&](StringRef key) { return static_cast<int>(kernel[key].getUInt()); };
    kernels.push_back({kernel[".name"].getString().str(), number(".vgpr_count"),
                       number(".vgpr_spill_count"), number(".group_segment_fixed_size")});
  }
  return kernels;
}

} // namespace

void buildCodeObject(MachineCode& code, const std::string& processor) {
  code.format = "hsaco";
  code.binary = link(assemble(code.assembly, processor, code.features));
  code.kernels = readKernels(code.binary);
}

} // namespace gs::amd
