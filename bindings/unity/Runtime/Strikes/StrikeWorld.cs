using System;
using System.Collections.Generic;
using Limber.Native;
using UnityEngine;

namespace Limber
{
    /// <summary>Brings every enabled <see cref="StrikingHand"/> and <see cref="Instrument"/> together.</summary>
    public static unsafe class StrikeWorld
    {
        static readonly List<MonoBehaviour> Members = new List<MonoBehaviour>();

        // As they were when the world was made, so that a strike's listener may add and remove members.
        static readonly List<StrikingHand> Hands = new List<StrikingHand>();
        static readonly List<Instrument> Instruments = new List<Instrument>();
        static Native.Strike[] strikes;
        static Handle world;
        static bool isStale;
        static int steppedFrame = -1;
        static float lookAhead;

        /// <summary>Seconds by which strikes are foreseen, to hide a tracker's delay. Up to 0.05 works well.</summary>
        public static float LookAhead
        {
            get => lookAhead;
            set
            {
                lookAhead = Mathf.Clamp01(value);
                Refresh();
            }
        }

        /// <summary>Call it after a script has changed the fields of a hand or an instrument that is in use.</summary>
        public static void Refresh() => isStale = true;

        internal static void Add(MonoBehaviour member)
        {
            Members.Add(member);
            Refresh();
        }

        internal static void Remove(MonoBehaviour member)
        {
            Members.Remove(member);
            Refresh();
            if (Members.Count > 0) return;
            Handle.Release(ref world);
            steppedFrame = -1;
        }

        /// <summary>Each hand calls it, and the first does the frame's work.</summary>
        internal static void StepOnce()
        {
            if (steppedFrame == Time.frameCount) return;
            steppedFrame = Time.frameCount;
            if (isStale) Build();
            if (world == null) return;

            for (int index = 0; index < Hands.Count; ++index) Hands[index].Move(world, index);
            for (int index = 0; index < Instruments.Count; ++index) Instruments[index].Move(world, index);
            int count;
            fixed (Native.Strike* first = strikes)
                Api.Check(Api.limber_touch_step(world, Time.unscaledTimeAsDouble, first, strikes.Length, out count));
            for (int index = 0; index < Hands.Count; ++index) Hands[index].Show(world, index);
            for (int index = 0; index < count; ++index) Report(strikes[index]);
        }

        static void Report(Native.Strike strike)
        {
            Instrument instrument = Instruments[strike.instrument];
            if (instrument == null) return;
            instrument.Sound(new Strike
            {
                hand = Hands[strike.striker],
                time = strike.time,
                speed = strike.speed,
                gain = strike.gain,
                position = Handedness.ToUnity(strike.position),
                normal = Handedness.ToUnity(strike.normal),
                part = strike.shape,
                edge = strike.edge,
            });
        }

        static void Build()
        {
            Handle.Release(ref world);
            isStale = false;
            using (var pins = new Pins())
            {
                Striker[] strikers = Describe(Hands, hand => hand.Describe(pins));
                Native.Instrument[] instruments = Describe(Instruments, instrument => instrument.Describe(pins));
                KeepHoldersOff(strikers, instruments);
                IntPtr made;
                fixed (Striker* striker = strikers)
                fixed (Native.Instrument* instrument = instruments)
                    Api.Check(Api.limber_touch_create(striker, strikers.Length, instrument, instruments.Length, lookAhead, out made));
                world = new Handle(made, Api.limber_touch_destroy);
            }
            for (int index = 0; index < Hands.Count; ++index) Hands[index].Join(world, index);
            strikes = new Native.Strike[Hands.Count * Instruments.Count + 1];
        }

        // A member that cannot be described is left out, and the rest play on.
        static TNative[] Describe<TMember, TNative>(List<TMember> described, Func<TMember, TNative> describe)
            where TMember : MonoBehaviour
        {
            described.Clear();
            var descriptions = new List<TNative>();
            foreach (MonoBehaviour each in Members)
            {
                var member = each as TMember;
                if (member == null) continue;
                try
                {
                    descriptions.Add(describe(member));
                    described.Add(member);
                }
                catch (LimberException error)
                {
                    Debug.LogError(error.Message, member);
                }
            }
            return descriptions.ToArray();
        }

        // Each hand that holds something gets a layer of its own, which what it holds is not on.
        static void KeepHoldersOff(Striker[] strikers, Native.Instrument[] instruments)
        {
            int holders = 0;
            for (int index = 0; index < instruments.Length; ++index)
            {
                int holder = Hands.IndexOf(Instruments[index].heldBy);
                if (holder < 0) continue;
                if (strikers[holder].layers == uint.MaxValue) strikers[holder].layers = 1u << (holders++ % 32);
                instruments[index].layers = ~strikers[holder].layers;
            }
        }
    }
}
