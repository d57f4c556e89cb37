/* The C interface of a model compiled with `devsc --emit=lib`. It is the same for every model.
 *
 * No function exits, prints or throws. Simulations share nothing, so any number may run at once; each may move between
 * threads, but takes one call at a time. Text is UTF-8. Text that a call gives stays valid until the next call on that
 * simulation, and so do the records that it points to.
 *
 * Later versions only add: functions, negative statuses, and fields at the end of records, which is why the library
 * owns those. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, modernize-redundant-void-arg, readability-identifier-naming): this is C */

/* Rises with each addition. */
#define DEVS_SIM_VERSION 3

typedef struct devs_sim devs_sim;

/* A whole number of ticks, or DEVS_NEVER. */
typedef int64_t devs_time;
#define DEVS_NEVER INT64_MAX

/* For a negative status, devs_sim_error gives the cause. */
typedef int devs_status;
enum {
  DEVS_OK = 0,
  DEVS_END = 1,       /* there is nothing more to read, or the model has called stop() */
  DEVS_MISUSE = -1,   /* the call was refused, and has changed nothing */
  DEVS_FAULT = -2,    /* the run has entered the illegal state or reached a limit, and cannot go on */
  DEVS_NO_MEMORY = -3 /* the simulation is lost, and can only be destroyed */
};

typedef int devs_kind;
enum {
  DEVS_NONE = 0, /* a signal, or an optional with no value */
  DEVS_BOOL = 1, /* `integer` is 0 or 1 */
  DEVS_INT = 2,  /* `integer` */
  DEVS_REAL = 3, /* `real` */
  DEVS_TIME = 4, /* `integer` is a devs_time */
  DEVS_TEXT = 5, /* `length` bytes of `text`: a string as it is, or a value of any other type as segments write it */
  DEVS_LIST = 6, /* `length` `items`; those of a heap are lists of a key and a value */
  DEVS_MAP = 7   /* `length` pairs of `items`, each a key and then a value; a struct's keys are the names of fields */
};

/* A typed value. Callers build these too, so this record never grows. */
typedef struct devs_value {
  devs_kind kind;
  size_t length;
  union {
    int64_t integer;
    double real;
    const char* text;
    const struct devs_value* items;
  } as;
} devs_value;

typedef struct devs_output {
  devs_time time;
  const char* port;        /* `done`, or `lane[1]` */
  const char* value;       /* as in an event segment: `{id: 0, born: 2}`; empty for a signal */
  const char* json;        /* the same value as JSON */
  const devs_value* typed; /* null without devs_sim_use_typed_outputs; from version 2 */
} devs_output;

/* A `watch` or a `tally`. Times are in seconds. A figure is NaN if there are too few samples for it. */
typedef struct devs_statistic {
  const char* model; /* the component's path */
  const char* name;
  uint64_t count;
  double mean, sd, min, p50, p90, p99, max;
} devs_statistic;

/* The DEVS_SIM_VERSION that the library was compiled with. */
int devs_sim_version(void);
/* The name of the top model, and its resolution. */
const char* devs_sim_model(void);
int64_t devs_sim_ticks_per_second(void);

/* A simulation that is yet to be started, or null if there is no memory. */
devs_sim* devs_sim_create(void);
/* Null is ignored. */
void devs_sim_destroy(devs_sim* sim);
/* Why the latest call that gave a negative status did so. Never null. */
const char* devs_sim_error(const devs_sim* sim);

/* ---- Before the start ---- */

/* Sets a parameter of the top model to a value written as for --set: `3s`, `[1, 2]`, `exponential(2s)`. */
devs_status devs_sim_set(devs_sim* sim, const char* parameter, const char* value);
/* Gathers the watches and tallies from the time `warmup` on. Without this they cost nothing. */
devs_status devs_sim_collect_statistics(devs_sim* sim, devs_time warmup);
/* Allows this many steps in one instant, as --max-steps does. */
devs_status devs_sim_set_max_steps(devs_sim* sim, uint64_t steps);
/* Builds the network, at time 0. The simulator's seed and first replication are both 1. */
devs_status devs_sim_start(devs_sim* sim, uint64_t seed, uint64_t replication);

/* ---- After it ---- */

/* Schedules an input at any time from devs_sim_now on. Inputs of one time arrive in the order of these calls. The value
 * is null or empty for a signal. An input for an instant that has been run already comes in a further step of it. */
devs_status devs_sim_inject(devs_sim* sim, devs_time time, const char* port, const char* value);
/* The time of the next step: when a component is due or an input arrives, or else DEVS_NEVER. */
devs_status devs_sim_next_time(devs_sim* sim, devs_time* time);
/* Runs every step at a time up to and including `time`, and moves the clock there. With DEVS_NEVER it runs until
 * nothing is left to do, and leaves the clock at the last step. Gives DEVS_END once the model has called stop(). */
devs_status devs_sim_run_until(devs_sim* sim, devs_time time);
/* The clock. After stop() or a fault, it stays at that time. */
devs_status devs_sim_now(devs_sim* sim, devs_time* time);

/* Takes the oldest output that has not been read, or gives DEVS_END. Outputs are kept until they are read. */
devs_status devs_sim_read_output(devs_sim* sim, const devs_output** output);
/* The same for the lines of `print`, which have no line end. */
devs_status devs_sim_read_print(devs_sim* sim, const char** line);
/* The statistic with this index, from 0, as it stands at devs_sim_now. Gives DEVS_END past the last. */
devs_status devs_sim_statistic(devs_sim* sim, size_t index, const devs_statistic** statistic);
/* The report of the run's fault, with the time, path, source line, rule and state. Null if there is none. */
const char* devs_sim_fault(const devs_sim* sim);

/* ---- From version 2 ---- */

/* As devs_sim_set and devs_sim_inject. The value is copied. */
devs_status devs_sim_set_typed(devs_sim* sim, const char* parameter, const devs_value* value);
devs_status devs_sim_inject_typed(devs_sim* sim, devs_time time, const char* port, const devs_value* value);
/* Before the start: outputs will have `typed`, and their `value` and `json` will be empty. */
devs_status devs_sim_use_typed_outputs(devs_sim* sim);
/* The value that a parameter has been set to, written as for --set. */
devs_status devs_sim_parameter_text(devs_sim* sim, const char* parameter, const char** text);
/* The ticks of a number of seconds, to the nearest, or of text such as `5min`. */
devs_status devs_sim_to_time(devs_sim* sim, const devs_value* value, devs_time* time);
/* As devs_sim_run_until, but pauses after `steps` steps, with the clock at the last. `paused` becomes 1 or 0. */
devs_status devs_sim_run_steps(devs_sim* sim, devs_time time, uint64_t steps, int* paused);

/* ---- From version 3 ---- */

/* After the start: gives a snapshot, as --save writes it. It has the inputs that are yet to arrive, but not the outputs
 * and lines that are yet to be read. */
devs_status devs_sim_save(devs_sim* sim, const void** bytes, size_t* size);
/* In the place of devs_sim_start: goes on from a snapshot of the same sources, with its parameters and statistics. The
 * bytes are not needed afterwards. */
devs_status devs_sim_load(devs_sim* sim, const void* bytes, size_t size);
/* Makes another simulation, which goes on as this one would. It is the caller's to destroy. */
devs_status devs_sim_clone(devs_sim* sim, devs_sim** copy);
/* Gives every random stream a new future, as --resume with --seed does. The statistics begin anew. */
devs_status devs_sim_reseed(devs_sim* sim, uint64_t seed, uint64_t replication);

/* NOLINTEND(modernize-use-using, modernize-redundant-void-arg, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif
