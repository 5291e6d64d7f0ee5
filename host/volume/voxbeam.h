/* voxbeam's volume pipeline, for C and any language that can call C: docs/reference/pipeline.md.
 * Build with `pkg-config --cflags --libs voxbeam`.
 *
 * A function that fails returns -1 or NULL, and vxb_error() says why. Nothing takes ownership of a
 * pointer that it is given. Register first; after that, each job may have a thread of its own.
 * Space is right-handed, with y up. */
#ifndef VOXBEAM_H
#define VOXBEAM_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One line about this thread's last failure. */
const char* vxb_error(void);
/* Sets that line, and returns -1. An operator fails with `return vxb_fail("the cause");`. */
int vxb_fail(const char* cause);

/* Jobs. A job has options and an allocator, and its volumes share block types and attributes. */

typedef struct vxb_job vxb_job;

vxb_job* vxb_job_new(void);
/* Its volumes stay usable. */
void vxb_job_free(vxb_job* job);
/* An option of `voxbeam convert`, such as "size" or "allocator". A flag is "on" or "off". */
int vxb_job_set(vxb_job* job, const char* option, const char* value);
/* What readers have had to say, counting from 0; NULL after the last. */
const char* vxb_job_warning(const vxb_job* job, size_t index);
/* As `voxbeam convert`, with the job's options. It replaces a world, or its input, only if the
 * option "force" is on. */
int vxb_convert_file(vxb_job* job, const char* input, const char* output);

/* Volumes. Each is in a named format. */

typedef struct vxb_volume vxb_volume;

vxb_volume* vxb_volume_new(vxb_job* job, const char* format);
void vxb_volume_free(vxb_volume* volume);
const char* vxb_volume_format(const vxb_volume* volume);
/* Any file that a registered format recognises, as "chunks". */
vxb_volume* vxb_load(vxb_job* job, const char* path);
/* A box of the default terrain for a seed, as "terrain". */
vxb_volume* vxb_terrain(vxb_job* job, uint32_t seed, const int32_t low[3], const int32_t high[3]);
/* A copy in another format, by the shortest chain of operators. */
vxb_volume* vxb_convert(const vxb_volume* volume, const char* format);
/* The extension chooses the format. It replaces a world only if the option "force" is on. */
int vxb_save(const vxb_volume* volume, const char* path);

/* Blocks. 0 is air. */

/* A built-in type such as "brick", or one of the job's own. */
int vxb_block_named(const vxb_volume* volume, const char* name);
/* A type like `base`, but with the colour 0xRRGGBB. */
int vxb_block_add(vxb_volume* volume, const char* name, int base, uint32_t rgb);
/* Of its top. */
int32_t vxb_block_colour(const vxb_volume* volume, int block);

/* Cells, in formats of plain values such as "chunks". For a custom block, vxb_get() gives what it
 * is made of. */

int vxb_get(const vxb_volume* volume, int32_t x, int32_t y, int32_t z);
int vxb_set(vxb_volume* volume, int32_t x, int32_t y, int32_t z, int block);
/* A built-in design such as "stairs", after some quarter turns. */
int vxb_set_custom(vxb_volume* volume, int32_t x, int32_t y, int32_t z, int block,
                   const char* design, int turns);
/* The solid cells, or a dense volume's, lie from `low` up to but not including `high`. */
int vxb_bounds(const vxb_volume* volume, int32_t low[3], int32_t high[3]);

/* Attributes. A value is four numbers, of which the attribute has the first `components`. */

typedef enum { VXB_UNSIGNED, VXB_SIGNED, VXB_UNORM, VXB_SNORM, VXB_FLOAT } vxb_number;

/* Its number. One of that name must have the same type. */
int vxb_attribute_add(vxb_volume* volume, const char* name, vxb_number number, int bits,
                      int components);
int vxb_attribute_named(const vxb_volume* volume, const char* name);
/* 1; or 0, and zeros, if that region of 16 x 16 x 16 cells lacks the attribute. */
int vxb_get_value(const vxb_volume* volume, int attribute, int32_t x, int32_t y, int32_t z,
                  double value[4]);
int vxb_set_value(vxb_volume* volume, int attribute, int32_t x, int32_t y, int32_t z,
                  const double value[4]);
/* Copies every value into another attribute, as the nearest that its type has. */
int vxb_attribute_convert(vxb_volume* volume, int from, int to);

/* Bytes. */

/* Those of a file that is being read, or of a format that is in one piece, such as "dense". */
const uint8_t* vxb_bytes(const vxb_volume* volume, size_t* size);
int vxb_set_bytes(vxb_volume* volume, const void* bytes, size_t size);
/* The cells that those bytes cover. */
int vxb_set_box(vxb_volume* volume, const int32_t low[3], const int32_t high[3]);

typedef struct {
  int32_t level;        /* a cell is 2^level blocks wide */
  int32_t x, y, z, w;   /* in regions; w is the dimension */
  uint32_t bus_address; /* with the allocator "device", or else 0 */
  const uint8_t* bytes; /* its material, as the volume's format lays that out */
  size_t size;
} vxb_region;
void vxb_each_region(const vxb_volume* volume, void (*visit)(const vxb_region*, void* user),
                     void* user);

/* Registering. Each replaces any of the same name. */

/* For a format in memory, `extension` and `recognises` are NULL. */
int vxb_register_format(const char* name, const char* description, const char* extension,
                        int (*recognises)(const uint8_t* bytes, size_t size, void* user),
                        void* user);
/* `run` fills `out`, which starts empty, and returns 0. To write a file it sets `out`'s bytes. */
int vxb_register_operator(const char* name, const char* from, const char* to,
                          int (*run)(const vxb_volume* in, vxb_volume* out, void* user),
                          void* user);

#ifdef __cplusplus
}
#endif
#endif
