#include <cmath>
#include <sstream>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/audio/mixer.hpp>
#include <tickwork/audio/sound_stream.hpp>
#include <tickwork/core/bytes.hpp>
#include <tickwork/files/memory_file_system.hpp>
#include <tickwork/import_sound/import_sound.hpp>
#include <tickwork/importer/lone_import.hpp>

namespace tw {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string wav(int tag, int bits, int channels, std::string_view data,
                std::string_view more = "") {
  constexpr int rate_hz = 8000;
  std::string out = "RIFF";
  put_fixed(out, 36 + data.size() + more.size(), 4);
  out += "WAVEfmt ";
  put_fixed(out, 16, 4);
  put_fixed(out, tag, 2);
  put_fixed(out, channels, 2);
  put_fixed(out, rate_hz, 4);
  put_fixed(out, rate_hz * channels * bits / 8, 4);
  put_fixed(out, channels * bits / 8, 2);
  put_fixed(out, bits, 2);
  out += more;
  out += "data";
  put_fixed(out, data.size(), 4);
  return out += data;
}

template <class T>
std::string raw(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

std::vector<std::int16_t> sine(int frames) {
  std::vector<std::int16_t> samples(frames);
  for (int at = 0; at < frames; ++at) samples[at] = std::lround(16000 * std::sin(at * 0.3));
  return samples;
}

ImportResult import_bytes(std::string_view bytes, std::string_view settings = "{}") {
  MemoryFileSystem files;
  EXPECT_TRUE(files.write_atomically("a b.wav", bytes));
  return import_alone(sound_importer, files, "a b.wav",
                      {.settings = parse_json(settings, "settings").value()});
}

SoundAsset sound_in(const ImportResult& result) {
  return read_cooked_sound("sound", result.outputs.at(0).bytes).value();
}

std::vector<std::int16_t> samples_of(const SoundAsset& sound) {
  std::vector<std::int16_t> samples(sound.frames * sound.channels);
  samples.resize(SoundStream(sound).read(samples) * sound.channels);
  return samples;
}

std::string problems_in(const ImportResult& result) {
  std::string text;
  for (const Diagnostic& problem : result.diagnostics) text += to_string(problem);
  return text;
}

TEST(SoundImport, gives_each_sample_format_its_value) {
  const auto read = [](const std::string& file) {
    return samples_of(sound_in(import_bytes(file)));
  };
  EXPECT_THAT(read(wav(1, 8, 1, {"\x80\xc0\x00\x80", 4})), ElementsAre(0, 16384, -32768, 0));
  EXPECT_THAT(read(wav(1, 16, 2, raw<std::int16_t>({-32768, 32767}))), ElementsAre(-32768, 32767));
  EXPECT_THAT(read(wav(1, 24, 2, {"\0\0\x40\0\0\xc0", 6})), ElementsAre(16384, -16384));
  EXPECT_THAT(read(wav(3, 32, 2, raw<float>({0.25F, 7, NAN, 0.5F}))),
              ElementsAre(8192, 32767, 0, 16384));
  EXPECT_THAT(read(wav(3, 64, 1, raw<double>({-0.5}))), ElementsAre(-16384));
}

TEST(SoundImport, folds_surround_to_stereo_and_stereo_to_mono) {
  const std::string centre = wav(1, 16, 6, raw<std::int16_t>({0, 0, 10000, 30000, 0, 0}));
  EXPECT_THAT(samples_of(sound_in(import_bytes(centre))), ElementsAre(2900, 2900));
  const std::string stereo = wav(1, 16, 2, raw<std::int16_t>({100, 300}));
  EXPECT_THAT(samples_of(sound_in(import_bytes(stereo, R"({"mono": true})"))), ElementsAre(200));
}

TEST(SoundImport, takes_a_loop_from_the_file_or_from_its_settings) {
  std::string sampler = "smpl";
  for (const int word : {60, 0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, 10, 49, 0, 0}) {
    put_fixed(sampler, word, 4);
  }
  const std::string file = wav(1, 16, 1, raw(sine(100)), sampler);
  EXPECT_EQ(sound_in(import_bytes(file)).loop_start_frame, 10);
  EXPECT_EQ(sound_in(import_bytes(file)).loop_end_frame, 50);
  EXPECT_EQ(sound_in(import_bytes(file, R"({"loop_end": 90})")).loop_end_frame, 90);
  EXPECT_THAT(problems_in(import_bytes(file, R"({"loop_end": 101})")), HasSubstr("loop_end"));
}

TEST(SoundImport, compresses_a_long_sound_to_the_same_bytes_each_time_and_streams_its_loop) {
  const std::vector<std::int16_t> source = sine(88'000);
  const std::string file = wav(1, 16, 1, raw(source));
  const std::string settings = R"({"loop_start": 1000, "loop_end": 1377})";
  const ImportResult result = import_bytes(file, settings);
  EXPECT_EQ(result.outputs.at(0).bytes, import_bytes(file, settings).outputs.at(0).bytes);
  const SoundAsset sound = sound_in(result);
  EXPECT_LT(sound.bytes->size(), file.size() / 5);
  EXPECT_NEAR(samples_of(sound).at(87'000), source[87'000], 1000);

  const auto play = [](const SoundAsset& each) {
    Mixer mixer;
    mixer.start(each, {.pitch = 6}, {.loops = true});
    std::vector<float> heard(8000);
    mixer.render(heard);
    return heard;
  };
  EXPECT_EQ(play(sound), play(decompress(sound)));
}

TEST(SoundImport, says_what_is_wrong_with_a_file) {
  const std::string file = wav(1, 16, 1, raw(sine(100)));
  EXPECT_THAT(problems_in(import_bytes("<html>")),
              HasSubstr("a b.wav: error: this is not a sound"));
  EXPECT_THAT(problems_in(import_bytes(wav(1, 16, 1, ""))), HasSubstr("sound.empty"));
  EXPECT_THAT(problems_in(import_bytes(file.substr(0, 144))), HasSubstr("after 50 frames"));
  EXPECT_THAT(problems_in(import_bytes(file, R"({"mno": true})")), HasSubstr("'mono'"));
}

TEST(SoundImport, reads_real_files_as_sox_does) {
  const std::string folder = TICKWORK_SOURCE_DIR "/../shared/data/audio/";
  const Result<std::string> table = real_file_system().read(folder + "FORMATS.tsv", 1 << 20);
  if (!table) GTEST_SKIP() << "there is no test data in " << folder;
  std::istringstream rows(table->substr(table->find('\n') + 1));
  int row_count = 0;
  for (std::string file, encoding; std::getline(rows >> std::ws, file, '\t'); ++row_count) {
    int bits = 0;
    int channels = 0;
    int rate_hz = 0;
    int frames = 0;
    std::getline(rows, encoding, '\t') >> bits >> channels >> rate_hz >> frames;
    const ImportResult result = import_alone(sound_importer, real_file_system(), folder + file);
    ASSERT_EQ(problems_in(result), "") << file;
    const SoundAsset sound = sound_in(result);
    EXPECT_EQ(std::tuple(sound.channels, sound.rate_hz, sound.frames),
              std::tuple(channels, rate_hz, frames))
        << file;
    EXPECT_EQ(sound.encoding == SoundEncoding::vorbis, encoding == "Vorbis") << file;
  }
  EXPECT_GT(row_count, 30);
}

}  // namespace
}  // namespace tw
