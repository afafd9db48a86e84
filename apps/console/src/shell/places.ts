import type { RouteName } from "@farhand/protocol/api/index";
import {
  Activity,
  Brain,
  CalendarClock,
  ChartColumn,
  Cpu,
  HeartPulse,
  Inbox,
  ListTodo,
  type LucideIcon,
  MessageSquare,
  Monitor,
  Plug,
  Scale,
  ScrollText,
  User,
  Users,
} from "lucide-react";

export interface Place {
  label: string;
  href: string;
  icon: LucideIcon;
  /** It is offered to those who may call this. */
  reads: RouteName;
  /** Pressed after `g`. */
  key?: string;
}

export const WORK: Place[] = [
  { label: "Needs you", href: "/", icon: Inbox, reads: "listNeeds", key: "n" },
  { label: "Ask", href: "/ask", icon: MessageSquare, reads: "getChat", key: "a" },
  { label: "Tickets", href: "/tickets", icon: ListTodo, reads: "listTickets", key: "t" },
  { label: "Endpoints", href: "/endpoints", icon: Monitor, reads: "listEndpoints", key: "m" },
  { label: "Events", href: "/events", icon: Activity, reads: "listTriggers", key: "e" },
  { label: "Schedules", href: "/schedules", icon: CalendarClock, reads: "listSchedules", key: "s" },
  { label: "Usage", href: "/usage", icon: ChartColumn, reads: "getUsage", key: "u" },
];

export const SETTINGS: Place[] = [
  { label: "Policy", href: "/settings/policy", icon: Scale, reads: "getPolicy", key: "p" },
  { label: "Memory", href: "/settings/memory", icon: Brain, reads: "listFacts" },
  { label: "Channels", href: "/settings/channels", icon: Plug, reads: "listSources" },
  { label: "Model", href: "/settings/model", icon: Cpu, reads: "getModel" },
  { label: "Members", href: "/settings/members", icon: Users, reads: "listMembers" },
  { label: "Health", href: "/health", icon: HeartPulse, reads: "getHealth" },
  { label: "Audit log", href: "/settings/audit", icon: ScrollText, reads: "listAudit" },
  { label: "Account", href: "/settings/account", icon: User, reads: "getMe" },
];

export const PLACES = [...WORK, ...SETTINGS];
