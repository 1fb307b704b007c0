// OHAudio's renderer, which plays only when a test listens.
#include "ndk.h"
#include <pthread.h>

enum { OK, INVALID_PARAMETER, ILLEGAL_STATE };
enum { PREPARED = 1, RUNNING, STOPPED, PAUSED = 5 };
enum { RENDERER = 1, S16LE = 1, UNKNOWN_USAGE = 0, GAME_USAGE = 11, RATE = 48000, FRAMES = 240 };

typedef struct AudioRenderer AudioRenderer;
typedef struct {
    int type, rate, channels, format, usage, latency;
    int (*write)(AudioRenderer *, void *, void *, int32_t);
    void *data;
} AudioBuilder;
struct AudioRenderer {
    AudioBuilder settings;
    _Atomic int state;
};

/** Held while the game is called for sound. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static AudioRenderer *latest;
static _Atomic int builders, renderers;

void check_audio(void) { REQUIRE(!builders && !renderers, "a builder or a renderer has leaked"); }

// multimedia_audio_framework: frameworks/native/ohaudio/OHAudioStreamBuilder.cpp
int OH_AudioStreamBuilder_Create(AudioBuilder **builder, int type) {
    REQUIRE(!is_ui_thread(), "this would hold up the UI thread");
    (*builder = NEW(AudioBuilder))->type = type;
    builders++;
    return OK;
}

// multimedia_audio_framework: frameworks/native/ohaudio/OHAudioStreamBuilder.cpp
int OH_AudioStreamBuilder_Destroy(AudioBuilder *builder) {
    REFUSE_IF(!builder, INVALID_PARAMETER);
    release(builder);
    builders--;
    FAIL_WITH(INVALID_PARAMETER);
    return OK;
}

static bool is_rate(int32_t rate) {
    const int32_t rates[] = {8000,  11025, 12000, 16000, 22050, 24000,  32000,
                             44100, 48000, 64000, 88200, 96000, 176400, 192000};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++)
        if (rates[i] == rate) return true;
    return false;
}

#define SETTER(name, field, is_allowed) \
    int OH_AudioStreamBuilder_Set##name(AudioBuilder *builder, int32_t value) { \
        REFUSE_IF(!builder || !(is_allowed), INVALID_PARAMETER); \
        FAIL_WITH(INVALID_PARAMETER); \
        builder->field = value; \
        return OK; \
    }

// All five are in multimedia_audio_framework: frameworks/native/ohaudio/OHAudioStreamBuilder.cpp
SETTER(SamplingRate, rate, is_rate(value))
SETTER(ChannelCount, channels, value >= 1 && value <= 16)
SETTER(SampleFormat, format, true)
SETTER(RendererInfo, usage, builder->type == RENDERER && value != UNKNOWN_USAGE)
SETTER(LatencyMode, latency, true)

// multimedia_audio_framework: frameworks/native/ohaudio/OHAudioStreamBuilder.cpp
int OH_AudioStreamBuilder_SetRendererWriteDataCallback(AudioBuilder *builder, void *write,
                                                       void *data) {
    REFUSE_IF(!builder || builder->type != RENDERER, INVALID_PARAMETER);
    FAIL_WITH(INVALID_PARAMETER);
    builder->write = write;
    builder->data = data;
    return OK;
}

// multimedia_audio_framework: frameworks/native/ohaudio/OHAudioStreamBuilder.cpp
int OH_AudioStreamBuilder_GenerateRenderer(AudioBuilder *builder, AudioRenderer **renderer) {
    REFUSE_IF(!builder || builder->type != RENDERER, INVALID_PARAMETER);
    REQUIRE(builder->write && builder->usage == GAME_USAGE && builder->latency <= 1,
            "the builder is unfinished");
    REQUIRE(builder->rate == RATE && builder->channels == 2 && builder->format == S16LE,
            "the format is not the one that is listened for");
    FAIL_WITH(INVALID_PARAMETER);
    *(*renderer = NEW(AudioRenderer)) = (AudioRenderer){*builder, PREPARED};
    pthread_mutex_lock(&lock);
    latest = *renderer;
    pthread_mutex_unlock(&lock);
    renderers++;
    return OK;
}

/** One buffer, which holds old samples when it is handed over, and lasts only for the call. */
static void pull(AudioRenderer *renderer, int peaks[2]) {
    int16_t *samples = memset(allocate(4 * FRAMES, "an audio buffer"), 0x7f, 4 * FRAMES);
    AudioBuilder *settings = &renderer->settings;
    REQUIRE(!settings->write(renderer, settings->data, samples, 4 * FRAMES), "the data is invalid");
    for (int i = 0; i < 2 * FRAMES; i++)
        if (abs(samples[i]) > peaks[i % 2]) peaks[i % 2] = abs(samples[i]);
    release(samples);
}

// multimedia_audio_framework: frameworks/native/audiorenderer/src/audio_renderer.cpp
int OH_AudioRenderer_Start(AudioRenderer *renderer) {
    REFUSE_IF(!renderer, INVALID_PARAMETER);
    REFUSE_IF(renderer->state == RUNNING, ILLEGAL_STATE);
    // As when a phone call has the audio focus.
    FAIL_WITH(ILLEGAL_STATE);
    renderer->state = RUNNING;
    return OK;
}

// multimedia_audio_framework: frameworks/native/audiorenderer/src/audio_renderer.cpp
int OH_AudioRenderer_Pause(AudioRenderer *renderer) {
    REFUSE_IF(!renderer, INVALID_PARAMETER);
    REFUSE_IF(renderer->state != RUNNING, ILLEGAL_STATE);
    FAIL_WITH(ILLEGAL_STATE);
    renderer->state = PAUSED;
    return OK;
}

// multimedia_audio_framework: services/audio_service/client/src/renderer_in_client.cpp
int OH_AudioRenderer_Stop(AudioRenderer *renderer) {
    REFUSE_IF(!renderer, INVALID_PARAMETER);
    REFUSE_IF(renderer->state == PREPARED, ILLEGAL_STATE);
    FAIL_WITH(ILLEGAL_STATE);
    renderer->state = STOPPED;
    return OK;
}

// multimedia_audio_framework: frameworks/native/ohaudio/OHAudioRenderer.cpp, and
// services/audio_service/client/src/renderer_in_client.cpp
int OH_AudioRenderer_Release(AudioRenderer *renderer) {
    REFUSE_IF(!renderer, INVALID_PARAMETER);
    renderers--;
    // The renderer then lives on, and can still be listened to.
    FAIL_WITH(ILLEGAL_STATE);
    pthread_mutex_lock(&lock);
    // The calling thread is joined only here, so a last call can come even after a stop.
    if (renderer->state != PREPARED) pull(renderer, (int[2]){0});
    if (latest == renderer) latest = NULL;
    pthread_mutex_unlock(&lock);
    release(renderer);
    return OK;
}

// multimedia_audio_framework: frameworks/native/ohaudio/OHAudioRenderer.cpp
int OH_AudioRenderer_GetCurrentState(AudioRenderer *renderer, int *state) {
    REFUSE_IF(!renderer, INVALID_PARAMETER);
    FAIL_WITH(INVALID_PARAMETER);
    *state = renderer->state;
    return OK;
}

// multimedia_audio_framework: frameworks/native/audiorenderer/src/audio_renderer.cpp
void interrupt_audio(void) {
    pthread_mutex_lock(&lock);
    if (latest && latest->state == RUNNING) latest->state = PAUSED;
    pthread_mutex_unlock(&lock);
}

static void *play(void *unused) {
    int peaks[2] = {0, 0};
    pthread_mutex_lock(&lock);
    for (int i = 0; i < 20 && latest && latest->state == RUNNING; i++) pull(latest, peaks);
    pthread_mutex_unlock(&lock);
    printf("peaks %d %d\n", peaks[0], peaks[1]);
    return unused;
}

void listen_to_audio(void) {
    pthread_t thread;
    REQUIRE(!pthread_create(&thread, NULL, play, NULL) && !pthread_join(thread, NULL),
            "there is no thread");
}
