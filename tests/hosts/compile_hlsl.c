// Compiles HLSL with Microsoft's FXC or DXC, as wgpu's DirectX 12 backend calls them. It is built for Windows.
//
//     compile_hlsl.exe fxc|dxc PATH_OF_DLL
//
// Starting Wine is slow, so one process takes many shaders. It reads lines of `FILE ENTRY PROFILE OPTIMISE`, where
// OPTIMISE is 0 or 1. It answers each with one line: what the compiler objects to, or nothing. The CPU time that
// each shader took goes to standard error.

#define COBJMACROS
#include <d3dcompiler.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

// MinGW has no dxcapi.h, so the little of it that is needed is declared here.
static const GUID DXC_COMPILER_CLASS = {0x73e22d93, 0xe6ce, 0x47f3, {0xb5, 0xbf, 0xf0, 0x66, 0x4f, 0x39, 0xc1, 0xb0}};
static const GUID DXC_COMPILER_3 = {0x228b4687, 0x5a6a, 0x4730, {0x90, 0x0c, 0x97, 0x02, 0xb2, 0x20, 0x3f, 0x54}};
static const GUID DXC_RESULT = {0x58346cda, 0xdde7, 0x4497, {0x94, 0x61, 0x6f, 0x87, 0xaf, 0x5e, 0x06, 0x59}};

typedef struct {
    const void *text;
    SIZE_T size;
    UINT encoding;
} DxcBuffer;

typedef struct DxcResult {
    const struct {
        IUnknownVtbl unknown;
        HRESULT(WINAPI *GetStatus)(struct DxcResult *, HRESULT *status);
        void *GetResult;
        // DXC's blobs begin with the same methods as Direct3D's.
        HRESULT(WINAPI *GetErrorBuffer)(struct DxcResult *, ID3DBlob **errors);
    } *methods;
} DxcResult;

typedef struct DxcCompiler {
    const struct {
        IUnknownVtbl unknown;
        HRESULT(WINAPI *Compile)(struct DxcCompiler *, const DxcBuffer *source, const wchar_t **arguments,
                                 UINT32 argument_count, void *includes, REFIID kind, DxcResult **result);
    } *methods;
} DxcCompiler;

typedef HRESULT(WINAPI *DxcCreateInstance)(REFCLSID class, REFIID kind, DxcCompiler **compiler);

enum { LONGEST_WORD = 512 };

typedef struct {
    char file[LONGEST_WORD];
    char entry[LONGEST_WORD];
    char profile[LONGEST_WORD];
    int optimises;
    char *text;
    size_t size;
} Job;

static void require(int holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "compile_hlsl: cannot %s\n", what);
        exit(EXIT_FAILURE);
    }
}

// Returns 0 when there are no more.
static int read_job(Job *job) {
    if (scanf("%511s %511s %511s %d", job->file, job->entry, job->profile, &job->optimises) != 4) {
        return 0;
    }
    FILE *file = fopen(job->file, "rb");
    require(file != NULL, "open the shader");
    job->size = (size_t)_filelength(_fileno(file));
    job->text = malloc(job->size);
    require(job->text != NULL && fread(job->text, 1, job->size, file) == job->size, "read the shader");
    fclose(file);
    return 1;
}

static double seconds_of(FILETIME time) {
    const double tick_seconds = 100e-9;
    return tick_seconds * (double)((ULONGLONG)time.dwHighDateTime << 32 | time.dwLowDateTime);
}

// The CPU time since this was last called.
static double lap_seconds(void) {
    static double before;
    FILETIME created, exited, kernel, user;
    GetProcessTimes(GetCurrentProcess(), &created, &exited, &kernel, &user);
    double now = seconds_of(kernel) + seconds_of(user);
    double lap = now - before;
    before = now;
    return lap;
}

// Tabs stand for the message's line breaks.
static void answer(const Job *job, HRESULT status, ID3DBlob *message) {
    fprintf(stderr, "%.2f s %s%s\n", lap_seconds(), job->file, job->optimises ? "" : " unoptimised");
    fflush(stderr);
    if (FAILED(status)) {
        printf("status 0x%08lx\t", (unsigned long)status);
        const char *text = message ? ID3D10Blob_GetBufferPointer(message) : "";
        size_t size = message ? ID3D10Blob_GetBufferSize(message) : 0;
        for (size_t at = 0; at < size && text[at] != '\0'; at++) {
            putchar(text[at] == '\n' || text[at] == '\r' ? '\t' : text[at]);
        }
    }
    putchar('\n');
    fflush(stdout);
}

static void release(void *object) {
    if (object) {
        IUnknown_Release((IUnknown *)object);
    }
}

static void run_fxc(HMODULE library) {
    pD3DCompile compile = (pD3DCompile)(void *)GetProcAddress(library, "D3DCompile");
    require(compile != NULL, "find D3DCompile");
    for (Job job; read_job(&job); free(job.text)) {
        UINT flags = D3DCOMPILE_ENABLE_STRICTNESS | (job.optimises ? 0 : D3DCOMPILE_SKIP_OPTIMIZATION);
        ID3DBlob *code = NULL;
        ID3DBlob *message = NULL;
        HRESULT status = compile(job.text, job.size, job.file, NULL, NULL, job.entry, job.profile, flags, 0, &code, &message);
        answer(&job, status, message);
        release(code);
        release(message);
    }
}

static void run_dxc(HMODULE library) {
    DxcCreateInstance create = (DxcCreateInstance)(void *)GetProcAddress(library, "DxcCreateInstance");
    DxcCompiler *compiler = NULL;
    require(create != NULL && SUCCEEDED(create(&DXC_COMPILER_CLASS, &DXC_COMPILER_3, &compiler)), "start DXC");
    for (Job job; read_job(&job); free(job.text)) {
        wchar_t entry[LONGEST_WORD];
        wchar_t profile[LONGEST_WORD];
        mbstowcs(entry, job.entry, LONGEST_WORD);
        mbstowcs(profile, job.profile, LONGEST_WORD);
        // -O3 is DXC's default, which wgpu leaves alone.
        const wchar_t *level = job.optimises ? L"-O3" : L"-Od";
        const wchar_t *arguments[] = {L"-E", entry, L"-T", profile, L"-HV", L"2018", L"-no-warnings", L"-Ges", level};
        DxcBuffer source = {job.text, job.size, CP_UTF8};
        DxcResult *result = NULL;
        HRESULT status = compiler->methods->Compile(compiler, &source, arguments, ARRAYSIZE(arguments), NULL, &DXC_RESULT, &result);
        require(SUCCEEDED(status) && SUCCEEDED(result->methods->GetStatus(result, &status)), "call DXC");
        ID3DBlob *message = NULL;
        result->methods->GetErrorBuffer(result, &message);
        // wgpu takes any message at all for a failure.
        if (SUCCEEDED(status) && message && ID3D10Blob_GetBufferSize(message) > 1) {
            status = E_FAIL;
        }
        answer(&job, status, message);
        release(message);
        release(result);
    }
}

int main(int count, char **arguments) {
    require(count == 3, "run without the name of a compiler and the path of its DLL");
    // Windows would write a carriage return before each line feed.
    _setmode(_fileno(stdout), _O_BINARY);
    HMODULE library = LoadLibraryA(arguments[2]);
    require(library != NULL, "load the compiler's DLL");
    if (strcmp(arguments[1], "fxc") == 0) {
        run_fxc(library);
    } else {
        run_dxc(library);
    }
    return EXIT_SUCCESS;
}
