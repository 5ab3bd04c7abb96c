#pragma once

// OpenGL 3.3, or WebGL 2, for the program and the example game, under its usual names. To use another function,
// list it here.

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else

// Otherwise the header includes windows.h for it.
#if defined(_WIN32) && !defined(APIENTRY)
#define APIENTRY __stdcall
#endif
#include <GL/glcorearb.h>

#define LIKENESS_OPENGL_FUNCTIONS(X)                                             \
    X(PFNGLACTIVETEXTUREPROC, glActiveTexture)                                   \
    X(PFNGLATTACHSHADERPROC, glAttachShader)                                     \
    X(PFNGLBINDBUFFERPROC, glBindBuffer)                                         \
    X(PFNGLBINDFRAMEBUFFERPROC, glBindFramebuffer)                               \
    X(PFNGLBINDRENDERBUFFERPROC, glBindRenderbuffer)                             \
    X(PFNGLBINDSAMPLERPROC, glBindSampler)                                       \
    X(PFNGLBINDTEXTUREPROC, glBindTexture)                                       \
    X(PFNGLBINDVERTEXARRAYPROC, glBindVertexArray)                               \
    X(PFNGLBLENDFUNCPROC, glBlendFunc)                                           \
    X(PFNGLBLENDFUNCSEPARATEPROC, glBlendFuncSeparate)                           \
    X(PFNGLBLITFRAMEBUFFERPROC, glBlitFramebuffer)                               \
    X(PFNGLBUFFERDATAPROC, glBufferData)                                         \
    X(PFNGLBUFFERSUBDATAPROC, glBufferSubData)                                   \
    X(PFNGLCHECKFRAMEBUFFERSTATUSPROC, glCheckFramebufferStatus)                 \
    X(PFNGLCLEARPROC, glClear)                                                   \
    X(PFNGLCLEARCOLORPROC, glClearColor)                                         \
    X(PFNGLCOMPILESHADERPROC, glCompileShader)                                   \
    X(PFNGLCREATEPROGRAMPROC, glCreateProgram)                                   \
    X(PFNGLCREATESHADERPROC, glCreateShader)                                     \
    X(PFNGLDELETEBUFFERSPROC, glDeleteBuffers)                                   \
    X(PFNGLDELETEFRAMEBUFFERSPROC, glDeleteFramebuffers)                         \
    X(PFNGLDELETEPROGRAMPROC, glDeleteProgram)                                   \
    X(PFNGLDELETERENDERBUFFERSPROC, glDeleteRenderbuffers)                       \
    X(PFNGLDELETESAMPLERSPROC, glDeleteSamplers)                                 \
    X(PFNGLDELETESHADERPROC, glDeleteShader)                                     \
    X(PFNGLDELETETEXTURESPROC, glDeleteTextures)                                 \
    X(PFNGLDELETEVERTEXARRAYSPROC, glDeleteVertexArrays)                         \
    X(PFNGLDEPTHFUNCPROC, glDepthFunc)                                           \
    X(PFNGLDEPTHMASKPROC, glDepthMask)                                           \
    X(PFNGLDISABLEPROC, glDisable)                                               \
    X(PFNGLDISABLEVERTEXATTRIBARRAYPROC, glDisableVertexAttribArray)             \
    X(PFNGLDRAWARRAYSPROC, glDrawArrays)                                         \
    X(PFNGLDRAWARRAYSINSTANCEDPROC, glDrawArraysInstanced)                       \
    X(PFNGLDRAWBUFFERSPROC, glDrawBuffers)                                       \
    X(PFNGLDRAWELEMENTSPROC, glDrawElements)                                     \
    X(PFNGLENABLEPROC, glEnable)                                                 \
    X(PFNGLENABLEVERTEXATTRIBARRAYPROC, glEnableVertexAttribArray)               \
    X(PFNGLFINISHPROC, glFinish)                                                 \
    X(PFNGLFRAMEBUFFERRENDERBUFFERPROC, glFramebufferRenderbuffer)               \
    X(PFNGLFRAMEBUFFERTEXTURE2DPROC, glFramebufferTexture2D)                     \
    X(PFNGLFRONTFACEPROC, glFrontFace)                                           \
    X(PFNGLGENBUFFERSPROC, glGenBuffers)                                         \
    X(PFNGLGENFRAMEBUFFERSPROC, glGenFramebuffers)                               \
    X(PFNGLGENRENDERBUFFERSPROC, glGenRenderbuffers)                             \
    X(PFNGLGENSAMPLERSPROC, glGenSamplers)                                       \
    X(PFNGLGENTEXTURESPROC, glGenTextures)                                       \
    X(PFNGLGENVERTEXARRAYSPROC, glGenVertexArrays)                               \
    X(PFNGLGENERATEMIPMAPPROC, glGenerateMipmap)                                 \
    X(PFNGLGETBUFFERSUBDATAPROC, glGetBufferSubData)                             \
    X(PFNGLGETERRORPROC, glGetError)                                             \
    X(PFNGLGETPROGRAMINFOLOGPROC, glGetProgramInfoLog)                           \
    X(PFNGLGETPROGRAMIVPROC, glGetProgramiv)                                     \
    X(PFNGLGETSHADERINFOLOGPROC, glGetShaderInfoLog)                             \
    X(PFNGLGETTEXIMAGEPROC, glGetTexImage)                                       \
    X(PFNGLGETTEXLEVELPARAMETERIVPROC, glGetTexLevelParameteriv)                 \
    X(PFNGLGETUNIFORMLOCATIONPROC, glGetUniformLocation)                         \
    X(PFNGLLINKPROGRAMPROC, glLinkProgram)                                       \
    X(PFNGLPIXELSTOREIPROC, glPixelStorei)                                       \
    X(PFNGLPOLYGONOFFSETPROC, glPolygonOffset)                                   \
    X(PFNGLREADBUFFERPROC, glReadBuffer)                                         \
    X(PFNGLREADPIXELSPROC, glReadPixels)                                         \
    X(PFNGLRENDERBUFFERSTORAGEPROC, glRenderbufferStorage)                       \
    X(PFNGLRENDERBUFFERSTORAGEMULTISAMPLEPROC, glRenderbufferStorageMultisample) \
    X(PFNGLSAMPLERPARAMETERIPROC, glSamplerParameteri)                           \
    X(PFNGLSHADERSOURCEPROC, glShaderSource)                                     \
    X(PFNGLTEXBUFFERPROC, glTexBuffer)                                           \
    X(PFNGLTEXIMAGE2DPROC, glTexImage2D)                                         \
    X(PFNGLTEXPARAMETERIPROC, glTexParameteri)                                   \
    X(PFNGLTEXSUBIMAGE2DPROC, glTexSubImage2D)                                   \
    X(PFNGLUNIFORM1FPROC, glUniform1f)                                           \
    X(PFNGLUNIFORM1IPROC, glUniform1i)                                           \
    X(PFNGLUNIFORM3FVPROC, glUniform3fv)                                         \
    X(PFNGLUNIFORM4FVPROC, glUniform4fv)                                         \
    X(PFNGLUNIFORMMATRIX3FVPROC, glUniformMatrix3fv)                             \
    X(PFNGLUNIFORMMATRIX4FVPROC, glUniformMatrix4fv)                             \
    X(PFNGLUSEPROGRAMPROC, glUseProgram)                                         \
    X(PFNGLVERTEXATTRIB1FPROC, glVertexAttrib1f)                                 \
    X(PFNGLVERTEXATTRIB4FPROC, glVertexAttrib4f)                                 \
    X(PFNGLVERTEXATTRIBPOINTERPROC, glVertexAttribPointer)                       \
    X(PFNGLVIEWPORTPROC, glViewport)

// The namespace keeps these symbols apart from the driver's own.
inline namespace opengl {

#define LIKENESS_DECLARE(type, name) extern type name;
LIKENESS_OPENGL_FUNCTIONS(LIKENESS_DECLARE)
#undef LIKENESS_DECLARE

/// Points them all at the current context's, through a call such as glfwGetProcAddress. False if it lacks one.
bool load_opengl(void (*(*find)(const char* name))());

}  // namespace opengl

#endif
