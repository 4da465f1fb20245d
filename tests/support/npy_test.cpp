#include "harness/tensors.h"
#include "support/files.h"
#include "support/npy.h"
#include "support/random_tensor.h"

namespace gs::test {
namespace {

using enum ElementType;
using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

class Npy : public testing::Test {
protected:
  NpyArray readBytes(const std::string& bytes) {
    writeFile(path, bytes);
    return readNpy(path);
  }

  NpyArray read(std::string_view descr, std::string_view shape, const std::string& data,
                bool fortran = false) {
    std::string header = fmt::format("{{'descr': {}, 'fortran_order': {}, 'shape': {}, }}\n", descr,
                                     fortran ? "True" : "False", shape);
    return readBytes("\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header + data);
  }

  static std::vector<double> as(ElementType type, const NpyArray& array) {
    return valuesOf(convertNpy(array, type, "x").tensor);
  }

  TemporaryFolder folder;
  std::filesystem::path path = folder / "x.npy";
};

TEST_F(Npy, WritesWhatNumPyWrites) {
  writeNpy(path, tensorOf(I16, {2}, {1, -2}));
  std::string header = "{'descr': '<i2', 'fortran_order': False, 'shape': (2,), }";
  header.resize(117, ' ');
  EXPECT_EQ(readFile(path), "\x93NUMPY\1\0v\0"s + header + "\n\1\0\xfe\xff"s);
}

TEST_F(Npy, EveryTypeComesBack) {
  for (const ElementInfo& type : allElementTypes()) {
    for (const Strided& layout : {Strided::dense({}), Strided{{3, 5}, {7, 1}, 2}}) {
      Tensor tensor(type.type, layout);
      fillRandom(tensor, {});
      if (type.type == TF32)
        tensor = tensor.converted(F64).converted(TF32);
      writeNpy(path, tensor);
      NpyArray array = readNpy(path);
      EXPECT_EQ(array.shape, layout.shape);
      EXPECT_EQ(as(type.type, array), valuesOf(tensor)) << type.name;
      if (type.type == BF16 || type.type == F8E5M2)
        EXPECT_EQ(array.dtype(), "float32");
    }
  }
}

TEST_F(Npy, ReadsAnyByteOrderLayoutAndDtype) {
  EXPECT_THAT(as(F32, read("'>i2'", "(2,)", "\1\0\xff\xfe"s)), ElementsAre(256, -2));
  EXPECT_THAT(as(F32, read("'<u2'", "(1,)", "\xff\xff")), ElementsAre(65535));
  EXPECT_THAT(as(F64, read("'<u8'", "()", "\0\0\0\0\0\0\0\x80"s)), ElementsAre(0x1p63));
  EXPECT_THAT(as(F16, read("'|b1'", "(2L,)", "\1\0"s)), ElementsAre(1, 0));
  EXPECT_THAT(as(BF16, read("'<V2'", "(1,)", "\xc0\x3f")), ElementsAre(1.5));
  EXPECT_THAT(as(I32, read("'|i1'", "(2, 3)", "\1\2\3\4\5\6", true)),
              ElementsAre(1, 3, 5, 2, 4, 6));
}

TEST_F(Npy, SaysWhatAConversionChanges) {
  auto convert = [&](const std::vector<double>& values, ElementType type) {
    writeNpy(path, tensorOf(F32, {std::ssize(values)}, values));
    return convertNpy(readNpy(path), type, "x");
  };
  EXPECT_THAT(convert({0.1, 448}, F8E4M3FN).notes, testing::IsEmpty());
  EXPECT_THAT(convert({1, 500}, F8E4M3FN).notes, ElementsAre(HasSubstr("1 value (500 at [1])")));
  EXPECT_THAT(convert({1.5}, I8).notes, ElementsAre(HasSubstr("rounded")));
  EXPECT_THAT(convert({200}, U8).notes, testing::IsEmpty());
  EXPECT_THAT(convert({200}, I8).notes, ElementsAre(HasSubstr("low bits")));
  EXPECT_THAT(valuesOf(convert({200}, I8).tensor), ElementsAre(-56));
  EXPECT_THAT([&] { convert({256, 300}, I8); }, failsWith("i8 cannot hold 2 values"));
  EXPECT_THAT([&] { convert({std::nan("")}, I32); }, failsWith("cannot hold"));
}

TEST_F(Npy, NamesWhatIsWrongWithAFile) {
  EXPECT_THAT([&] { readNpy(folder / "none.npy"); }, failsWith("none.npy: No such file"));
  EXPECT_THAT([&] { readNpy(folder.path()); }, failsWith("Is a directory"));
  EXPECT_THAT([&] { readBytes(""); }, failsWith("too short"));
  EXPECT_THAT([&] { readBytes("1,2,3,4,5,6\n"); }, failsWith("not a .npy file"));
  EXPECT_THAT([&] { readBytes("PK\3\4 and so on"); }, failsWith(".npz"));
  EXPECT_THAT([&] { read("'<f4'", "(2,)", "1234"); }, failsWith("cut short"));
  EXPECT_THAT([&] { read("'<f4'", "(1,)", "12345"); }, failsWith("more data"));
  EXPECT_THAT([&] { read("'<c8'", "(1,)", "12345678"); }, failsWith("complex"));
  EXPECT_THAT([&] { read("'|O'", "(1,)", ""); }, failsWith("dtype"));
  EXPECT_THAT([&] { read("[('a', '<f4')]", "(1,)", "1234"); }, failsWith("records"));
  EXPECT_THAT([&] { read("'<f4'", "(-1,)", ""); }, failsWith("not a count"));
  EXPECT_THAT([&] { read("'<f4'", "(9999999999, 9999999999)", ""); }, failsWith("too large"));
}

TEST_F(Npy, NoDamageToAHeaderCrashes) {
  writeNpy(path, tensorOf(F32, {2, 1}, {1, 2}));
  const std::string good = readFile(path);
  int refused = 0;
  for (size_t place = 0; place < 72; ++place) {
    for (char letter : {'\0', '(', ')', '\'', '9', ',', '\xff'}) {
      std::string damaged = good;
      damaged[place] = letter;
      try {
        EXPECT_EQ(as(F32, readBytes(damaged)).size(), 2);
      } catch (const Error&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 250);
}

} // namespace
} // namespace gs::test
