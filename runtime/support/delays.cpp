#include "delays/post_office.h"
#include "devs/calls.h"

namespace devs {

Post* devs_make_post(Context* context) { return new PostOffice(*context); }

void devs_post(Context* context, std::uint32_t delay, std::uint32_t holder, std::uint32_t target, Time arrival,
               const void* contents) {
  static_cast<PostOffice*>(context->post)->post(delay, holder, target, arrival, contents);
}

} // namespace devs
