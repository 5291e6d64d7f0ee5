/* Uses the installed library as a C program would. It prints each check that fails. */
#include <stdio.h>
#include <string.h>
#include <voxbeam.h>

static int failures = 0;
#define CHECK(fact) \
  ((fact) ? 0 : (++failures, printf("%d: %s (%s)\n", __LINE__, #fact, vxb_error())))

static void count_on_bus(const vxb_region* region, void* count) {
  *(int*)count += region->bus_address >= 0x80000000U && region->size > 0;
}

static int write_height(const vxb_volume* in, vxb_volume* out, void* user) {
  int32_t low[3], high[3];
  (void)user;
  if (vxb_bounds(in, low, high) != 0) return -1;
  const uint8_t height = (uint8_t)(high[1] - low[1]);
  return height == 0 ? vxb_fail("it is flat") : vxb_set_bytes(out, &height, 1);
}

static void check_cells(vxb_job* job, const char* world) {
  vxb_volume* made = vxb_volume_new(job, "chunks");
  const int pink = vxb_block_add(made, "pink", vxb_block_named(made, "brick"), 0xFF80C0);
  const int heat = vxb_attribute_add(made, "heat", VXB_FLOAT, 32, 1);
  const int warm = vxb_attribute_add(made, "warm", VXB_UNSIGNED, 3, 1);
  double value[4] = {9.5};
  CHECK(vxb_set(made, -1, 2, 3, pink) == 0);
  CHECK(vxb_set_custom(made, -1, 3, 3, pink, "stairs", 1) == 0);
  CHECK(vxb_set_value(made, heat, -1, 2, 3, value) == 0);
  CHECK(vxb_attribute_convert(made, heat, warm) == 0);
  CHECK(vxb_save(made, world) == 0);
  CHECK(vxb_save(made, world) == -1 && strstr(vxb_error(), "it holds a world"));
  CHECK(vxb_convert_file(job, "scenes/garden.toml", world) == -1);
  CHECK(vxb_job_set(job, "force", "on") == 0 && vxb_save(made, world) == 0);

  CHECK(vxb_set(made, 0, 0, 0, 4000) == -1 && strstr(vxb_error(), "no block type 4000"));
  CHECK(vxb_set(made, INT32_MAX, 0, 0, pink) == -1);
  CHECK(vxb_attribute_add(made, "heat", VXB_SNORM, 8, 1) == -1);
  CHECK(vxb_attribute_add(made, "wide", VXB_SNORM, 33, 1) == -1);
  CHECK(vxb_convert(made, "unheard of") == NULL);
  vxb_volume_free(made);

  vxb_job* other = vxb_job_new();
  vxb_volume* loaded = vxb_load(other, world);
  vxb_job_free(other);
  CHECK(vxb_block_colour(loaded, vxb_get(loaded, -1, 3, 3)) == 0xFF80C0);
  CHECK(vxb_get_value(loaded, vxb_attribute_named(loaded, "warm"), -1, 2, 3, value) == 1);
  CHECK(value[0] == 7);
  CHECK(vxb_get_value(loaded, vxb_attribute_named(loaded, "warm"), 99, 2, 3, value) == 0);
  vxb_volume_free(loaded);
}

static void check_operators(vxb_job* job) {
  const int32_t low[3] = {0, 0, 0}, high[3] = {16, 3, 16};
  vxb_volume* terrain = vxb_terrain(job, 5, low, high);
  vxb_volume* encoded = vxb_convert(terrain, "raycaster");
  int regions = 0;
  vxb_each_region(encoded, count_on_bus, &regions);
  CHECK(regions == 4);
  CHECK(vxb_get(encoded, 0, 0, 0) == -1);

  CHECK(vxb_register_format("height", "One byte", NULL, NULL, NULL) == 0);
  CHECK(vxb_register_operator("measure", "dense", "height", write_height, NULL) == 0);
  vxb_volume* height = vxb_convert(terrain, "height");
  size_t size = 0;
  CHECK(vxb_bytes(height, &size)[0] == 3 && size == 1);
  vxb_volume* empty = vxb_volume_new(job, "chunks");
  CHECK(vxb_convert(empty, "height") == NULL && strcmp(vxb_error(), "it is flat") == 0);
  vxb_volume_free(empty);
  vxb_volume_free(height);
  vxb_volume_free(encoded);
  vxb_volume_free(terrain);
}

int main(int argc, char** argv) {
  vxb_job* job = vxb_job_new();
  CHECK(vxb_job_set(job, "allocator", "device") == 0);
  CHECK(vxb_job_set(job, "size", "none") == -1);
  check_cells(job, argv[argc - 1]);
  check_operators(job);
  vxb_job_free(job);
  return failures != 0;
}
