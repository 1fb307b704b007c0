// Raw files, as they are read from an installed app's zip archive.
#include "ndk.h"
#include <sys/stat.h>

typedef struct {
    _Atomic int open_files;
} ResourceManager;
typedef struct {
    FILE *file;
    int64_t size, offset;
    ResourceManager *manager;
} RawFile;

const char *rawfile_folder;
static _Atomic int managers;

void check_files(void) { REQUIRE(!managers, "a resource manager has leaked"); }

// global_resource_management: frameworks/resmgr/src/raw_file_manager.cpp
ResourceManager *OH_ResourceManager_InitNativeResourceManager(void *env, Value *value) {
    check_engine(env);
    REFUSE_IF(!is_resource_manager(value), NULL);
    FAIL_WITH(NULL);
    managers++;
    return NEW(ResourceManager);
}

// global_resource_management: frameworks/resmgr/src/raw_file_manager.cpp
void OH_ResourceManager_ReleaseNativeResourceManager(ResourceManager *manager) {
    if (!manager) return;
    REQUIRE(!manager->open_files, "a file has leaked, and still points at its manager");
    release(manager);
    managers--;
}

// global_resource_management: frameworks/resmgr/src/raw_file_manager.cpp, and hap_parser.cpp
RawFile *OH_ResourceManager_OpenRawFile64(ResourceManager *manager, const char *name) {
    REFUSE_IF(!manager || !name, NULL);
    REQUIRE(!is_ui_thread() && manager->open_files >= 0, "this would hold up the UI thread");
    FAIL_WITH(NULL);
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", rawfile_folder, name);
    // The name is looked up as it is among the archive's files.
    bool is_plain = !strstr(name, "//") && !strstr(name, "/./") && !strstr(name, "/../");
    struct stat facts;
    FILE *file = is_plain && !stat(path, &facts) && S_ISREG(facts.st_mode) ? fopen(path, "rb") : 0;
    if (!file) return NULL;
    RawFile *raw = NEW(RawFile);
    *raw = (RawFile){file, facts.st_size, 0, manager};
    manager->open_files++;
    return raw;
}

// global_resource_management: frameworks/resmgr/src/raw_file_manager.cpp
int64_t OH_ResourceManager_GetRawFileSize64(RawFile *raw) {
    REFUSE_IF(!raw, 0);
    return raw->size;
}

// global_resource_management: frameworks/resmgr/src/raw_file_manager.cpp
int64_t OH_ResourceManager_ReadRawFile64(RawFile *raw, void *buffer, int64_t length) {
    REFUSE_IF(!raw || !buffer || !length, 0);
    REQUIRE(length > 0, "a negative length overruns the buffer");
    FAIL_WITH(0);
    if (length > raw->size - raw->offset) length = raw->size - raw->offset;
    raw->offset += length;
    return fread(buffer, 1, length, raw->file);
}

// global_resource_management: frameworks/resmgr/src/raw_file_manager.cpp
void OH_ResourceManager_CloseRawFile64(RawFile *raw) {
    if (!raw) return;
    fclose(raw->file);
    raw->manager->open_files--;
    release(raw);
}
