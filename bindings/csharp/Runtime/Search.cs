#nullable enable
using System;
using static NavCircle.Native;

namespace NavCircle
{
    /// <summary>A query that is worked on a little at a time. One serves for any number, in turn.</summary>
    public sealed class Search : IDisposable
    {
        private readonly SearchHandle handle;

        public Search() => Check(navc_search_new(out handle));

        /// <summary>Begins a query, in place of any earlier one.</summary>
        public void Begin(NavMap map, NavPlace from, NavPlace to, Agent agent) => Check(navc_search_begin(handle, map.Handle, from, to, agent));

        /// <summary>
        /// Goes on for about this many steps, of some tens of nanoseconds each. It returns null until it has finished, and then what
        /// FindPath would. If the map changes, it begins again only where that could alter its answer.
        /// </summary>
        public Status? Resume(NavMap map, int steps, NavPath path)
        {
            var status = Check(navc_search_resume(handle, map.Handle, Size(steps), path.Handle, out var isDone));
            return isDone ? status : null;
        }

        public void Dispose() => handle.Dispose();
    }
}
