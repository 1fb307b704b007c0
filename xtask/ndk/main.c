// Obeys a line at a time, with tabs between its words, and answers each with what happened and
// `done`.
#include "ndk.h"

int main(int argc, char **argv) {
    REQUIRE(argc == 2, "give the rawfile folder");
    rawfile_folder = argv[1];
    watch_memory();
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (char line[16384]; fgets(line, sizeof line, stdin); puts("done")) {
        char *words[64], *rest = strtok(line, "\n"), *order = strsep(&rest, "\t");
        int count = 0;
        while (rest && count < 64) words[count++] = strsep(&rest, "\t");
        if (!strcmp(order, "import")) import_module(words[0], words[1]);
        else if (!strcmp(order, "call")) call_module(words[0], words + 1, count - 1);
        else if (!strcmp(order, "fail")) plan_failure(words[0], atoi(words[1]));
        else if (!strcmp(order, "shot")) save_frame(words[0]);
        else if (!strcmp(order, "interrupt")) interrupt_audio();
        else if (!strcmp(order, "listen")) listen_to_audio();
        else if (!strcmp(order, "stats")) {
            settle();
            printf("stats %s\n", latest_stats ? latest_stats : "");
        } else if (!strcmp(order, "end")) {
            check_listeners();
            check_files();
            check_audio();
            check_buffers();
            list_calls();
        } else obey_component(order, words, count);
        deliver_events();
    }
    return 0;
}
