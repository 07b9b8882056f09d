/* SPDX-License-Identifier: GPL-2.0 */
/* The commands: options in, report out, exit status back. */
#ifndef FPMSR_CMD_CMD_H
#define FPMSR_CMD_CMD_H

#include "cmd/options.h"

enum status check_main(const struct options *options);
enum status audit_main(const struct options *options);
enum status discover_main(const struct options *options);
enum status numerics_main(const struct options *options);
enum status report_main(const struct options *options);
enum status info_main(const struct options *options);

#endif
