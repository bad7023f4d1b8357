using System;
using System.IO;
using UnityEngine;

namespace Limber.Tests
{
    /// <summary>The C# side of bench/engines.cpp: for each byte that comes in, some frames, and a byte in reply.</summary>
    static class Bench
    {
        const int Batch = 25; // As on the C++ side.

        public static int Run(string motionFile, int count)
        {
            Avatars.Motion = MotionAsset.FromBytes(File.ReadAllBytes(motionFile), motionFile);
            var avatar = new HumanoidJoints(Avatars.Make(out Transform[] _, false));
            var velocities = new Vector3[count];
            var pose = new Pose[avatar.Count];
            Stream input = Console.OpenStandardInput(), output = Console.OpenStandardOutput();
            using (var crowd = new Crowd(Avatars.Motion, avatar, count))
            {
                for (int round = 0, frames; (frames = input.ReadByte()) > 0; ++round)
                {
                    for (int index = round % 8; index < count; index += 8)
                        velocities[index] = new Vector3(-Mathf.Sin(round + index), 0, Mathf.Cos(round + index)) * (index % 3);
                    for (; frames > 0; --frames)
                    {
                        crowd.Steer(velocities);
                        for (int first = 0; first < count; first += Batch)
                        {
                            crowd.Update(1f / 60, first, Batch);
                            for (int index = first; index < first + Batch; ++index) crowd.GetPose(index, pose);
                        }
                    }
                    output.WriteByte(1);
                }
            }
            return 0;
        }
    }
}
