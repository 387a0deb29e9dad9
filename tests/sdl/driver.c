/* A driver for SDL_GPU, which the engine draws with. It reads each shader as NAME.spv from the
   current folder. Each step is a command buffer of its own, which is plain rather than fast. */
#include "lib/gpu/driver.h"

#include <SDL3/SDL.h>

enum {
    COLOR,
    OWNERS,
    DEPTH,
    TEXTURES,
    MOST_UNIFORMS = 4096
};

static const SDL_GPUTextureFormat formats[] = {[COLOR] = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM,
                                               [OWNERS] = SDL_GPU_TEXTUREFORMAT_R32_FLOAT,
                                               [DEPTH] = SDL_GPU_TEXTUREFORMAT_D32_FLOAT};

struct re2d_driver {
    SDL_GPUDevice *device;
    SDL_GPUSampler *sampler;
    SDL_GPUTexture *textures[TEXTURES];
    SDL_GPUBuffer *storage[RE2D_STORAGE_BUFFERS];
    SDL_GPUGraphicsPipeline *pipelines[RE2D_PASSES];
    SDL_GPUComputePipeline *computes[RE2D_PASSES];
    uint8_t uniforms[MOST_UNIFORMS];
    uint32_t uniform_size;
    uint32_t *pixels;
};

static bool succeeded(re2d_gpu *gpu, bool ok)
{
    if (!ok)
        re2d_gpu_fail(gpu, SDL_GetError());
    return !gpu->failed;
}

const char *re2d_driver_open(re2d_gpu *gpu)
{
    struct re2d_driver *d = gpu->driver = RE2D_NEW(&gpu->pool, struct re2d_driver, 1);
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
    if (SDL_Init(SDL_INIT_VIDEO))
        d->device = SDL_CreateGPUDevice(SDL_GPU_SHADERFORMAT_SPIRV, true, "vulkan");
    if (!d->device)
        return SDL_GetError();
    gpu->device = re2d_format(&gpu->pool, "SDL_GPU on %s", SDL_GetGPUDeviceDriver(d->device));
    d->sampler = SDL_CreateGPUSampler(
        d->device, &(SDL_GPUSamplerCreateInfo){.min_filter = SDL_GPU_FILTER_NEAREST});
    return d->sampler ? NULL : SDL_GetError();
}

void re2d_driver_close(re2d_gpu *gpu)
{
    const struct re2d_driver *d = gpu->driver;
    if (d->device) {
        for (int32_t i = 0; i < RE2D_PASSES; i++) {
            SDL_ReleaseGPUGraphicsPipeline(d->device, d->pipelines[i]);
            SDL_ReleaseGPUComputePipeline(d->device, d->computes[i]);
        }
        for (int32_t i = 0; i < RE2D_STORAGE_BUFFERS; i++)
            SDL_ReleaseGPUBuffer(d->device, d->storage[i]);
        for (int32_t i = 0; i < TEXTURES; i++)
            SDL_ReleaseGPUTexture(d->device, d->textures[i]);
        SDL_ReleaseGPUSampler(d->device, d->sampler);
        SDL_DestroyGPUDevice(d->device);
    }
    SDL_Quit();
}

void re2d_driver_size_target(re2d_gpu *gpu)
{
    static const SDL_GPUTextureUsageFlags usages[] = {
        [COLOR] = SDL_GPU_TEXTUREUSAGE_COLOR_TARGET | SDL_GPU_TEXTUREUSAGE_COMPUTE_STORAGE_WRITE,
        [OWNERS] = SDL_GPU_TEXTUREUSAGE_COLOR_TARGET | SDL_GPU_TEXTUREUSAGE_SAMPLER,
        [DEPTH] = SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET};
    struct re2d_driver *d = gpu->driver;
    for (int32_t i = 0; i < TEXTURES; i++) {
        const SDL_GPUTextureCreateInfo info = {.format = formats[i],
                                               .usage = usages[i],
                                               .width = (Uint32)gpu->target.width,
                                               .height = (Uint32)gpu->target.rows,
                                               .layer_count_or_depth = 1,
                                               .num_levels = 1};
        SDL_ReleaseGPUTexture(d->device, d->textures[i]);
        d->textures[i] = SDL_CreateGPUTexture(d->device, &info);
        succeeded(gpu, d->textures[i] != NULL);
    }
    d->pixels =
        re2d_resize(&gpu->pool, d->pixels, (size_t)gpu->target.width * (size_t)gpu->target.rows,
                    sizeof *d->pixels);
}

static SDL_GPURenderPass *begin_pass(const struct re2d_driver *d, SDL_GPUCommandBuffer *commands,
                                     int32_t target, SDL_GPULoadOp load)
{
    const SDL_GPUColorTargetInfo color = {
        .texture = d->textures[target], .clear_color.r = -1, .load_op = load};
    const SDL_GPUDepthStencilTargetInfo depth = {.texture = d->textures[DEPTH], .load_op = load};
    return SDL_BeginGPURenderPass(commands, &color, 1, &depth);
}

void re2d_driver_clear(re2d_gpu *gpu)
{
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(gpu->driver->device);
    SDL_EndGPURenderPass(begin_pass(gpu->driver, commands, OWNERS, SDL_GPU_LOADOP_CLEAR));
    succeeded(gpu, SDL_SubmitGPUCommandBuffer(commands));
}

void re2d_driver_set_uniforms(re2d_gpu *gpu, const void *bytes, size_t size)
{
    SDL_assert_always(size <= MOST_UNIFORMS);
    SDL_memcpy(gpu->driver->uniforms, bytes, size);
    gpu->driver->uniform_size = (uint32_t)size;
}

void re2d_driver_upload(re2d_gpu *gpu, int32_t binding, const void *bytes, size_t size)
{
    struct re2d_driver *d = gpu->driver;
    const SDL_GPUBufferCreateInfo info = {.usage = SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ |
                                                   SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ,
                                          .size = (Uint32)size};
    SDL_ReleaseGPUBuffer(d->device, d->storage[binding]);
    d->storage[binding] = SDL_CreateGPUBuffer(d->device, &info);
    SDL_GPUTransferBuffer *transfer = SDL_CreateGPUTransferBuffer(
        d->device, &(SDL_GPUTransferBufferCreateInfo){.usage = SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD,
                                                      .size = info.size});
    if (!succeeded(gpu, transfer && d->storage[binding]))
        return;
    SDL_memcpy(SDL_MapGPUTransferBuffer(d->device, transfer, false), bytes, size);
    SDL_UnmapGPUTransferBuffer(d->device, transfer);
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(d->device);
    SDL_GPUCopyPass *copy = SDL_BeginGPUCopyPass(commands);
    SDL_UploadToGPUBuffer(copy, &(SDL_GPUTransferBufferLocation){.transfer_buffer = transfer},
                          &(SDL_GPUBufferRegion){.buffer = d->storage[binding], .size = info.size},
                          false);
    SDL_EndGPUCopyPass(copy);
    succeeded(gpu, SDL_SubmitGPUCommandBuffer(commands));
    SDL_ReleaseGPUTransferBuffer(d->device, transfer);
}

static Uint8 *load_code(re2d_gpu *gpu, const char *name, size_t *size)
{
    Uint8 *code = SDL_LoadFile(re2d_format(&gpu->pool, "%s.spv", name), size);
    succeeded(gpu, code != NULL);
    return code;
}

static SDL_GPUShader *load_shader(re2d_gpu *gpu, const char *name, SDL_GPUShaderStage stage)
{
    SDL_GPUShaderCreateInfo info = {.entrypoint = "main",
                                    .format = SDL_GPU_SHADERFORMAT_SPIRV,
                                    .stage = stage,
                                    .num_storage_buffers = RE2D_STORAGE_BUFFERS,
                                    .num_uniform_buffers = 1};
    Uint8 *code = load_code(gpu, name, &info.code_size);
    info.code = code;
    SDL_GPUShader *shader = code ? SDL_CreateGPUShader(gpu->driver->device, &info) : NULL;
    SDL_free(code);
    return shader;
}

static SDL_GPUGraphicsPipeline *make_pipeline(re2d_gpu *gpu, const re2d_pass_info *pass)
{
    SDL_GPUDevice *device = gpu->driver->device;
    const SDL_GPUColorTargetDescription target = {
        .format = formats[pass->state & RE2D_TO_OWNERS ? OWNERS : COLOR],
        .blend_state = {.enable_blend = pass->state & RE2D_BLENDS,
                        .src_color_blendfactor = SDL_GPU_BLENDFACTOR_ONE,
                        .dst_color_blendfactor = SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
                        .color_blend_op = SDL_GPU_BLENDOP_ADD,
                        .src_alpha_blendfactor = SDL_GPU_BLENDFACTOR_ONE,
                        .dst_alpha_blendfactor = SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
                        .alpha_blend_op = SDL_GPU_BLENDOP_ADD}};
    const SDL_GPUGraphicsPipelineCreateInfo info = {
        .vertex_shader = load_shader(gpu, pass->vertex, SDL_GPU_SHADERSTAGE_VERTEX),
        .fragment_shader = load_shader(gpu, pass->fragment, SDL_GPU_SHADERSTAGE_FRAGMENT),
        .primitive_type = pass->state & RE2D_TRIANGLES ? SDL_GPU_PRIMITIVETYPE_TRIANGLELIST
                                                       : SDL_GPU_PRIMITIVETYPE_TRIANGLESTRIP,
        .rasterizer_state.enable_depth_clip = true,
        .depth_stencil_state = {.compare_op = SDL_GPU_COMPAREOP_GREATER_OR_EQUAL,
                                .enable_depth_test = pass->state & RE2D_TESTS_DEPTH,
                                .enable_depth_write = pass->state & RE2D_WRITES_DEPTH},
        .target_info = {.color_target_descriptions = &target,
                        .num_color_targets = 1,
                        .depth_stencil_format = formats[DEPTH],
                        .has_depth_stencil_target = true}};
    SDL_GPUGraphicsPipeline *pipeline = info.vertex_shader && info.fragment_shader
                                            ? SDL_CreateGPUGraphicsPipeline(device, &info)
                                            : NULL;
    SDL_ReleaseGPUShader(device, info.vertex_shader);
    SDL_ReleaseGPUShader(device, info.fragment_shader);
    return pipeline;
}

void re2d_driver_draw(re2d_gpu *gpu, re2d_pass pass, int32_t vertices, int32_t instances)
{
    struct re2d_driver *d = gpu->driver;
    if (!d->pipelines[pass])
        d->pipelines[pass] = make_pipeline(gpu, &re2d_passes[pass]);
    if (!succeeded(gpu, d->pipelines[pass] != NULL))
        return;
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(d->device);
    SDL_GPURenderPass *render =
        begin_pass(d, commands, re2d_passes[pass].state & RE2D_TO_OWNERS ? OWNERS : COLOR,
                   SDL_GPU_LOADOP_LOAD);
    SDL_BindGPUGraphicsPipeline(render, d->pipelines[pass]);
    SDL_BindGPUVertexStorageBuffers(render, 0, d->storage, RE2D_STORAGE_BUFFERS);
    SDL_BindGPUFragmentStorageBuffers(render, 0, d->storage, RE2D_STORAGE_BUFFERS);
    SDL_PushGPUVertexUniformData(commands, 0, d->uniforms, d->uniform_size);
    SDL_PushGPUFragmentUniformData(commands, 0, d->uniforms, d->uniform_size);
    SDL_DrawGPUPrimitives(render, (Uint32)vertices, (Uint32)instances, 0, 0);
    SDL_EndGPURenderPass(render);
    succeeded(gpu, SDL_SubmitGPUCommandBuffer(commands));
}

static SDL_GPUComputePipeline *make_compute(re2d_gpu *gpu, const char *name)
{
    SDL_GPUComputePipelineCreateInfo info = {.entrypoint = "main",
                                             .format = SDL_GPU_SHADERFORMAT_SPIRV,
                                             .num_samplers = 1,
                                             .num_readonly_storage_buffers = RE2D_STORAGE_BUFFERS,
                                             .num_readwrite_storage_textures = 1,
                                             .num_uniform_buffers = 1,
                                             .threadcount_x = RE2D_GROUP_SIDE,
                                             .threadcount_y = RE2D_GROUP_SIDE,
                                             .threadcount_z = 1};
    Uint8 *code = load_code(gpu, name, &info.code_size);
    info.code = code;
    SDL_GPUComputePipeline *pipeline =
        code ? SDL_CreateGPUComputePipeline(gpu->driver->device, &info) : NULL;
    SDL_free(code);
    return pipeline;
}

void re2d_driver_compute(re2d_gpu *gpu, re2d_pass pass, int32_t columns, int32_t rows)
{
    struct re2d_driver *d = gpu->driver;
    if (!d->computes[pass])
        d->computes[pass] = make_compute(gpu, re2d_passes[pass].compute);
    if (!succeeded(gpu, d->computes[pass] != NULL))
        return;
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(d->device);
    SDL_GPUComputePass *compute = SDL_BeginGPUComputePass(
        commands, &(SDL_GPUStorageTextureReadWriteBinding){.texture = d->textures[COLOR]}, 1, NULL,
        0);
    SDL_BindGPUComputePipeline(compute, d->computes[pass]);
    SDL_BindGPUComputeSamplers(compute, 0,
                               &(SDL_GPUTextureSamplerBinding){d->textures[OWNERS], d->sampler}, 1);
    SDL_BindGPUComputeStorageBuffers(compute, 0, d->storage, RE2D_STORAGE_BUFFERS);
    SDL_PushGPUComputeUniformData(commands, 0, d->uniforms, d->uniform_size);
    SDL_DispatchGPUCompute(compute, (Uint32)columns, (Uint32)rows, 1);
    SDL_EndGPUComputePass(compute);
    succeeded(gpu, SDL_SubmitGPUCommandBuffer(commands));
}

const uint32_t *re2d_driver_read(re2d_gpu *gpu)
{
    const struct re2d_driver *d = gpu->driver;
    const SDL_GPUTextureRegion all = {.texture = d->textures[COLOR],
                                      .w = (Uint32)gpu->target.width,
                                      .h = (Uint32)gpu->target.rows,
                                      .d = 1};
    const SDL_GPUTransferBufferCreateInfo info = {.usage = SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD,
                                                  .size = 4 * all.w * all.h};
    SDL_GPUTransferBuffer *transfer = SDL_CreateGPUTransferBuffer(d->device, &info);
    if (!succeeded(gpu, transfer != NULL))
        return NULL;
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(d->device);
    SDL_GPUCopyPass *copy = SDL_BeginGPUCopyPass(commands);
    SDL_DownloadFromGPUTexture(copy, &all,
                               &(SDL_GPUTextureTransferInfo){.transfer_buffer = transfer});
    SDL_EndGPUCopyPass(copy);
    if (succeeded(gpu, SDL_SubmitGPUCommandBuffer(commands) && SDL_WaitForGPUIdle(d->device))) {
        SDL_memcpy(d->pixels, SDL_MapGPUTransferBuffer(d->device, transfer, false), info.size);
        SDL_UnmapGPUTransferBuffer(d->device, transfer);
    }
    SDL_ReleaseGPUTransferBuffer(d->device, transfer);
    return gpu->failed ? NULL : d->pixels;
}
