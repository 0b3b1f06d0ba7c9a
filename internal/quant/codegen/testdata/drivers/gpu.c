// Runs a compute shader on a buffer of words, in place: gpu es|desktop SHADER BUFFER.
#include <EGL/egl.h>
#include <GLES3/gl31.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORDS_PER_RECORD = 8, RECORDS_PER_GROUP = 64 };

static void need(int holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "failed: %s\n", what);
    exit(1);
}

static char *slurp(const char *path, long *size) {
    FILE *file = fopen(path, "rb");
    need(file != NULL, path);
    fseek(file, 0, SEEK_END);
    *size = ftell(file);
    rewind(file);
    char *data = calloc(*size + 1, 1);
    need(fread(data, 1, *size, file) == (size_t)*size, path);
    fclose(file);
    return data;
}

int main(int argc, char **argv) {
    need(argc == 4, "three arguments");
    int es = strcmp(argv[1], "es") == 0;
    EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    need(eglInitialize(display, NULL, NULL), "eglInitialize");
    eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, es ? 3 : 4, EGL_CONTEXT_MINOR_VERSION, es ? 1 : 5, EGL_NONE};
    EGLContext context = eglCreateContext(display, NULL, EGL_NO_CONTEXT, version);
    need(context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context), "a context");

    long size;
    const char *source = slurp(argv[2], &size);
    GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &source);
    GLint linked;
    char log[4000] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    need(linked, log);
    glUseProgram(program);

    char *words = slurp(argv[3], &size);
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, size, words, GL_DYNAMIC_READ);
    glDispatchCompute(size / 4 / WORDS_PER_RECORD / RECORDS_PER_GROUP, 1, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    const void *result = glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, size, GL_MAP_READ_BIT);
    need(result != NULL, "the result");
    fwrite(result, 1, size, stdout);
    return 0;
}
