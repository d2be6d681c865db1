#include "ws/handshake.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct handshake handshake;
    enum handshake_verdict verdict =
        handshake_read((const char *)bytes, size, "https://a.example, http://b/", &handshake);
    if (verdict == HANDSHAKE_INCOMPLETE || verdict == HANDSHAKE_UPGRADE) return 0;
    struct buffer reply = {0};
    handshake_write_reply(verdict, handshake.head_only, &reply);
    buffer_free(&reply);
    return 0;
}
