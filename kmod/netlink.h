/* SPDX-License-Identifier: GPL-2.0 */
#ifndef FPMSR_NETLINK_H
#define FPMSR_NETLINK_H

int fpmsr_netlink_init(void);
void fpmsr_netlink_exit(void);

#endif /* FPMSR_NETLINK_H */
